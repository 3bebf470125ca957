select distinct * exclude (filename, file_row_number) from {{ source('raw', 'sampled_pages') }}

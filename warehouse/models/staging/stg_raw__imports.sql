select * exclude (filename, file_row_number)
from {{ source('raw', 'imports') }}
-- A kill while parts are merged leaves an entry in two of them.
qualify filename = min(filename) over (partition by sha256, filters, run_id, records_read, is_last)

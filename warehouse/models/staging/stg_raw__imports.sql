select * exclude (filename, file_row_number)
from {{ source('raw', 'imports') }}
-- A kill while parts are merged leaves an entry in two of them.
qualify
    filename = min(filename) over (partition by sha256, filters, run_id, records_read, is_last)
    -- A file is read again from its start if a part of it was lost.
    and coalesce(reading, 0) = max(coalesce(reading, 0)) over (partition by sha256, filters)

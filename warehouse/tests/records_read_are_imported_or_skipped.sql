select file
from {{ ref('imports') }}
where records_read != imported + skipped

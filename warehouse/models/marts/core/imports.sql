select
    arg_min(file, (run_id, records_read)) as file,
    sha256,
    nullif(filters, '') as filters,
    any_value(format) as format,
    any_value(bytes) as bytes,
    max(run_id) as run_id,
    max(records_read) as records_read,
    coalesce(sum(records) filter (where fate = 'imported'), 0)::bigint as imported,
    coalesce(sum(records) filter (where fate != 'imported'), 0)::bigint as skipped,
    coalesce(sum(records) filter (where fate = 'damaged'), 0)::bigint as damaged,
    bool_or(is_last) as is_finished
from {{ ref('stg_raw__imports') }}
group by sha256, filters

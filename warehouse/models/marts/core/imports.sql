with files as (
    select
        arg_min(file, (run_id, records_read)) as file,
        sha256,
        nullif(filters, '') as filters,
        any_value(format) as format,
        any_value(bytes) as bytes,
        max(run_id) as run_id,
        -- What another census had imported is counted under the original file.
        if(any_value(format) = 'census', sum(records * (fate != 'carried')::integer), max(records_read))
            as records_read,
        coalesce(sum(records) filter (where fate = 'imported'), 0) as imported,
        coalesce(sum(records) filter (where fate not in ('imported', 'carried')), 0) as skipped,
        coalesce(sum(records) filter (where fate = 'damaged'), 0) as damaged,
        bool_or(is_last) as is_finished
    from {{ ref('stg_raw__imports') }}
    group by sha256, filters
)

-- The parts of another census are one row.
select
    files.file,
    if(files.format = 'census', null, files.sha256) as sha256,
    files.filters,
    files.format,
    sum(files.bytes)::bigint as bytes,
    max(files.run_id) as run_id,
    sum(files.records_read)::bigint as records_read,
    sum(files.imported)::bigint as imported,
    sum(files.skipped)::bigint as skipped,
    sum(files.damaged)::bigint as damaged,
    bool_and(files.is_finished) as is_finished
from files
group by all
having files.format != 'census' or sum(files.records_read) > 0 or not bool_and(files.is_finished)

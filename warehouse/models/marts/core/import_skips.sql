select
    imports.file,
    imports.sha256,
    imports.filters,
    entries.fate as reason,
    sum(entries.records)::bigint as records,
    entries.offset as file_offset,
    entries.detail
from {{ ref('stg_raw__imports') }} as entries
inner join {{ ref('imports') }} as imports
    on
        if(entries.format = 'census', entries.file, entries.sha256) = coalesce(imports.sha256, imports.file)
        and entries.filters = coalesce(imports.filters, '')
where entries.fate not in ('imported', 'carried')
group by imports.file, imports.sha256, imports.filters, entries.fate, entries.offset, entries.detail

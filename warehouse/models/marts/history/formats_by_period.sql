select * from {{ ref('int_formats') }}
where period is not null

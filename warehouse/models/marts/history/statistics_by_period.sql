select * from {{ ref('int_statistics') }}
where period is not null

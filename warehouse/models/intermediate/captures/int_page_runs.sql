select * from {{ ref('stg_raw__runs') }}
where round is not null or kind = 'search'

with answers as (
    select coalesce(nullif(regexp_extract(lower(language), '^[a-z]+'), ''), 'not declared') as language
    from {{ ref('pages') }}
    where is_in_scope and is_counted and {{ has_body() }}
)

select
    language,
    {{ shares() }}
from answers
group by language

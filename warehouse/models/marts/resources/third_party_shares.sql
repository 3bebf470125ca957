with pages as (
    select count(*) as denominator from {{ ref('page_weights') }}
    where is_counted and is_in_scope
)

select
    third_parties.third_party,
    count(*) as sites,
    bool_or(third_parties.has_scripts) as has_scripts,
    sum(third_parties.pages)::bigint as count,
    pages.denominator,
    sum(third_parties.pages) / pages.denominator as share
from {{ ref('third_parties') }} as third_parties
cross join pages
semi join {{ ref('page_weights') }} as weights on third_parties.site = weights.site and weights.is_in_scope
group by third_parties.third_party, pages.denominator

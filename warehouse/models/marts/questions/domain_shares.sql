with counted as (
    select
        coalesce(hosts.top_level, 'none') as domain,
        {{ shares() }}
    from {{ ref('pages') }} as pages
    inner join {{ ref('int_hosts_classified') }} as hosts on pages.host = hosts.host
    where pages.is_in_scope and pages.is_counted
    group by hosts.top_level
)

select
    counted.*,
    published.published_share
from counted
left join {{ ref('published_shares') }} as published
    on counted.domain = published.answer and published.question = 'domain'

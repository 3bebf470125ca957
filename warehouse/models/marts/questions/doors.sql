with on_pages as (
    select
        unnest(['page with a form', 'page with a password field']) as door,
        unnest([forms > 0, has_password_field]) as is_door
    from {{ ref('pages') }}
    where is_in_scope and is_counted and {{ has_body() }} and is_html
),

on_urls as (
    select
        unnest(['URL that answered 401', 'URL that answered 403', 'URL closed by robots.txt']) as door,
        unnest([status = 401, status = 403, outcome = 'robots_disallowed']) as is_door,
        count as urls
    from {{ ref('url_outcomes') }}
),

doors as (
    select
        *,
        1 as things
    from on_pages
    union all
    select * from on_urls
)

select
    door,
    sum(if(is_door, things, 0))::bigint as count,
    sum(things)::bigint as denominator,
    sum(if(is_door, things, 0)) / sum(things) as share
from doors
group by door

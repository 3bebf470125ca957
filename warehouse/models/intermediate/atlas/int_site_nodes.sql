with given as (
    select
        site,
        list(distinct value) as subjects
    from {{ ref('site_labels') }}
    where lower(label) = 'subject'
    group by site
)

select
    sites.site,
    (row_number() over (order by sites.site) - 1)::integer as id,
    sites.out_sites is not null as is_read,
    sites.pages,
    sites.in_sites,
    sites.out_links,
    given.subjects as given_subjects
from {{ ref('int_sites') }} as sites
left join given on sites.site = given.site
where sites.period_number = {{ latest_period() }}

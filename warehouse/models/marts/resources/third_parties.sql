with pages as (
    select
        url,
        site,
        count(*) over (partition by site) as denominator
    from {{ ref('int_judged_pages') }}
    where period_number = {{ latest_period() }} and is_counted and is_html and is_read
)

select
    pages.site,
    resources.third_party,
    count(distinct resources.page_url) as pages,
    pages.denominator,
    count(distinct resources.page_url) / pages.denominator as share,
    bool_or(resources.kind = 'script') as has_scripts,
    min(resources.url) as example_url
from {{ ref('resources') }} as resources
inner join pages on resources.page_url = pages.url
where resources.is_third_party
group by pages.site, resources.third_party, pages.denominator

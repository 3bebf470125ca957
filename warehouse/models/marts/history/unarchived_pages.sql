with archived as (
    select distinct loose_key(coalesce(url_key, url)) as address
    from {{ ref('int_captures') }}
    where round is null and (is_page or outcome = 'unresolved_revisit')
),

-- Without any import the question has not been asked.
crawled as (
    select
        site,
        url,
        is_counted,
        coalesce(counted_key_id, key_id) as page_id,
        coalesce(url_key, url) as exact_key
    from {{ ref('int_judged_pages') }}
    where
        period_number = {{ latest_period() }} and is_in_scope and round is not null
        and (is_counted or uncounted_reason = 'copy') and exists (select 1 from {{ ref('stg_raw__imports') }})
)

select
    arg_min(crawled.url, (not crawled.is_counted, length(crawled.url), crawled.url)) as url,
    any_value(crawled.site) as site
from crawled
left join archived on loose_key(crawled.exact_key) = archived.address
group by crawled.page_id
having count(archived.address) = 0

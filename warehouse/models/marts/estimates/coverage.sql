with capped as (
    select site from {{ ref('int_unread') }}
    where period_number = {{ latest_period() }} and reason = 'site_cap'
),

incomplete as (
    select
        count(*) filter (where not is_complete) as sites,
        coalesce(sum(unread_urls), 0)::bigint as urls,
        case
            when bool_or(incomplete_reason = 'not_yet_fetched') then 'crawl'
            when exists (select 1 from capped) then 'raise_cap'
            when bool_or(incomplete_reason = 'needs_scripts') then 'render'
            else 'estimate'
        end as remedy
    from {{ ref('int_sites') }}
    where period_number = {{ latest_period() }} and is_in_scope
),

-- Lists, ranges of addresses and walks have populations of their own. The last run that was about each speaks for it.
others as (
    select
        case method when 'ip_sample' then 'sampled_' when 'walk' then 'walked_' else 'listed_' end
        || quantity as population,
        estimate,
        low,
        high,
        standing,
        method,
        sample_size,
        caveat
    from {{ ref('estimates') }}
    inner join {{ ref('stg_raw__runs') }} using (run_id)
    where quantity in ('urls', 'hosts', 'sites', 'servers', 'pages') and method != 'page_sample'
    qualify row_number() over (partition by population order by started_at desc, position asc) = 1
)

select
    'pages' as population,
    own.held::bigint as held,
    own.estimate,
    own.low,
    own.high,
    1 - own.held / nullif(coalesce(own.estimate, own.low), 0) as missed_share,
    own.standing,
    own.basis,
    own.source,
    own.sample_size,
    own.caveat,
    incomplete.sites as incomplete_sites,
    incomplete.urls as unread_urls,
    if(own.standing = 'estimate', null, incomplete.remedy) as remedy
from {{ ref('int_coverage') }} as own
cross join incomplete
union all by name
select
    population,
    if(standing = 'estimate', estimate, null) as estimate,
    low,
    if(standing = 'estimate', high, null) as high,
    standing,
    method as basis,
    sample_size,
    caveat
from others

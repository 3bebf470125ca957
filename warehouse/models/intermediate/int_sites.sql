with known as (
    select
        site,
        min(first_period) as first_period,
        bool_or(is_in_scope) as is_in_scope
    from {{ ref('int_urls') }}
    where site is not null and is_content
    group by site
),

pages as (
    select
        period_number,
        site,
        count(*) as pages,
        sum(bytes) as bytes
    from {{ ref('int_pages') }}
    group by period_number, site
),

received as (
    select
        period_number,
        target_site as site,
        count(*) as sites,
        sum(links) as links
    from {{ ref('int_site_links') }}
    group by period_number, target_site
),

cast_off as (
    select
        period_number,
        source_site as site,
        count(*) as sites,
        sum(links) as links
    from {{ ref('int_site_links') }}
    group by period_number, source_site
),

statuses as (
    select
        period_number,
        site,
        {{ best_status() }} as status,
        max(checked_period) as checked_period,
        bool_or(has_answered) as has_answered
    from {{ ref('int_statuses') }}
    group by period_number, site
),

unread as (
    select
        period_number,
        site,
        sum(urls) as urls
    from {{ ref('int_unread') }}
    group by period_number, site
)

select
    periods.period_number,
    known.site,
    known.is_in_scope,
    coalesce(pages.pages, if(statuses.has_answered and known.is_in_scope, 0, null))::bigint as pages,
    pages.bytes::bigint as bytes,
    coalesce(received.sites, 0)::bigint as in_sites,
    coalesce(received.links, 0)::bigint as in_links,
    coalesce(cast_off.sites, 0 * pages.pages)::bigint as out_sites,
    coalesce(cast_off.links, 0 * pages.pages)::bigint as out_links,
    coalesce(statuses.status, 'unknown') as status,
    coalesce(statuses.checked_period = periods.period_number, false) as is_checked,
    case when known.is_in_scope then coalesce(unread.urls, 0)::bigint end as unread_urls,
    case
        when known.is_in_scope
            then unread.site is null and coalesce(statuses.status, 'unknown') not in ('blocked', 'unknown')
    end as is_complete
from known
inner join {{ ref('int_periods') }} as periods on known.first_period <= periods.period_number
left join pages on periods.period_number = pages.period_number and known.site = pages.site
left join received on periods.period_number = received.period_number and known.site = received.site
left join cast_off on periods.period_number = cast_off.period_number and known.site = cast_off.site
left join statuses on periods.period_number = statuses.period_number and known.site = statuses.site
left join unread on periods.period_number = unread.period_number and known.site = unread.site

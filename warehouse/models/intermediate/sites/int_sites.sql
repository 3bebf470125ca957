with known as (
    select
        site,
        min(first_round) as first_round,
        min(scope_round) as scope_round,
        bool_or(is_in_scope) as is_in_scope
    from {{ ref('int_urls') }}
    where site is not null and is_content
    group by site
),

listed as (
    select
        periods.period_number,
        known.site,
        if(periods.is_latest, known.is_in_scope, known.scope_round is not null) as is_in_scope,
        known.scope_round <= periods.last_round as is_crawled
    from known
    inner join {{ ref('int_periods') }} as periods on {{ is_within('known.first_round') }}
    union all
    select
        period_number,
        site,
        bool_or(is_in_scope) as is_in_scope,
        false as is_crawled
    from {{ ref('int_url_periods') }}
    where site is not null
    group by period_number, site
),

pages as (
    select
        period_number,
        site,
        count(*) filter (where is_counted) as pages,
        count(*) as page_urls,
        nullif(count_if((is_read or links is not null) and is_counted), 0) as read_pages,  -- a WAT gives links too
        sum(bytes) filter (where is_counted) as bytes,
        count_if((is_shell or (is_rendered and is_truncated)) and is_counted) > read_pages / 2
        or bool_or(has_fragment_routes and is_counted and is_rendered is not true) as needs_scripts
    from {{ ref('int_judged_pages') }}
    group by period_number, site
),

-- Indexes alone say nothing of links.
indexed_periods as (
    select periods.period_number
    from {{ ref('int_periods') }} as periods
    left join pages on periods.period_number = pages.period_number
    group by periods.period_number, periods.is_only_indexed
    having count(pages.read_pages) = 0 and (count(pages.site) > 0 or periods.is_only_indexed)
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
        {{ best_status('checked_at') }} as status_at,
        max(checked_period) as checked_period,
        bool_or(has_answered) as has_answered
    from {{ ref('int_statuses') }}
    group by period_number, site
),

unread as (
    select
        period_number,
        site,
        sum(urls) as urls,
        sum(urls) filter (where cause = 'failing_link') as failing_urls,
        arg_min(cause, (-urls, cause)) filter (where cause != 'failing_link') as cause
    from {{ ref('int_unread') }}
    group by period_number, site
)

select
    listed.period_number,
    listed.site,
    listed.is_in_scope,
    coalesce(pages.pages, if(statuses.has_answered and listed.is_in_scope, 0, null))::bigint as pages,
    coalesce(pages.page_urls, if(statuses.has_answered and listed.is_in_scope, 0, null))::bigint as page_urls,
    pages.bytes::bigint as bytes,
    if(indexed_periods.period_number is null, coalesce(received.sites, 0), null)::bigint as in_sites,
    if(indexed_periods.period_number is null, coalesce(received.links, 0), null)::bigint as in_links,
    coalesce(cast_off.sites, 0 * pages.read_pages)::bigint as out_sites,
    coalesce(cast_off.links, 0 * pages.read_pages)::bigint as out_links,
    coalesce(statuses.status, 'unknown') as status,
    statuses.status_at,
    coalesce(statuses.checked_period = listed.period_number, false) as is_checked,
    case
        when listed.is_in_scope and indexed_periods.period_number is null then coalesce(unread.urls, 0)::bigint
    end as unread_urls,
    case
        when not listed.is_in_scope or indexed_periods.period_number is not null then null
        when statuses.status = 'blocked' then 'blocked'
        when unread.cause is not null then unread.cause
        when pages.needs_scripts then 'needs_scripts'
        -- A few links that fail are the site's own faults. Many are an outage.
        when unread.failing_urls > greatest(2, pages.pages / 10) then 'unreachable'
        when statuses.status = 'unknown' and statuses.has_answered and listed.is_crawled then 'no_entrance'
        when coalesce(statuses.status, 'unknown') = 'unknown'
            then if(listed.is_crawled or unread.site is not null, 'unreachable', 'not_in_archive')
    end as incomplete_reason,
    case
        when not listed.is_in_scope or indexed_periods.period_number is not null then null
        when incomplete_reason is not null then false
        -- An archive may hold only an image of a site, and then says nothing of its pages.
        when pages.pages = pages.read_pages or (pages.pages is null and listed.is_crawled) then true
    end as is_complete
from listed
left join pages on listed.period_number = pages.period_number and listed.site = pages.site
left join received on listed.period_number = received.period_number and listed.site = received.site
left join cast_off on listed.period_number = cast_off.period_number and listed.site = cast_off.site
left join statuses on listed.period_number = statuses.period_number and listed.site = statuses.site
left join unread on listed.period_number = unread.period_number and listed.site = unread.site
left join indexed_periods on listed.period_number = indexed_periods.period_number

with urls as not materialized (
    select * from {{ ref('int_urls') }}
),

states as not materialized (
    select * from {{ ref('int_states') }}
    where period_number = {{ latest_period() }}
),

sites as (
    select * from {{ ref('int_sites') }}
    where period_number = {{ latest_period() }} and is_in_scope
),

page_urls as not materialized (
    select * from {{ ref('int_judged_pages') }}
    where period_number = {{ latest_period() }} and is_in_scope
),

held as (
    select
        coalesce(sum(pages), 0)::bigint as pages,
        coalesce(sum(page_urls), 0)::bigint as page_urls
    from sites
),

unread as (
    select
        site,
        if(reason = 'not_in_archive', 'archive_links', 'unread_urls') as basis,
        unnest(map_keys(new_urls_by_form)) as form,
        unnest(map_values(new_urls_by_form)) as urls
    from {{ ref('int_unread') }}
    where
        period_number = {{ latest_period() }}
        and (cause in ('not_yet_fetched', 'not_in_archive') or reason in ('site_cap', 'depth_cap'))
),

tried_by_length as (
    select
        urls.site,
        {{ form_of('urls') }} as form,
        count(*) as urls,
        count(*) filter (where page_urls.is_counted) as pages,
        page_urls.words is not null and pages >= greatest(5, sum(pages) over (partition by urls.site, form) / 10)
            as are_alike
    from states
    inner join urls on states.key_id = urls.url_id
    left join page_urls on states.key_id = page_urls.key_id
    where urls.site in (select unread.site from unread)
    group by urls.site, form, page_urls.words
),

-- How often a URL of each form has turned out to be a page that counts. Many pages of one length, such as a calendar's
-- empty days, may fill a trap that is not confirmed yet, and promise nothing.
tried as (
    select
        site,
        form,
        sum(urls)::bigint as urls,
        sum(if(are_alike, 0, pages))::bigint as pages
    from tried_by_length
    group by site, form
),

mapped as (
    select distinct counts.counted_key_id as key_id
    from {{ ref('int_links_counted') }} as links
    left join {{ ref('int_redirect_ends') }} as redirects
        on links.key_id = redirects.key_id and redirects.period_number = {{ latest_period() }}
    inner join page_urls as counts on coalesce(redirects.end_key_id, links.key_id) = counts.key_id
    where links.relation = 'mapped'
),

-- Only where a site was read in full is it known which pages links lead to.
linked_or_mapped as (
    select
        page_urls.site,
        {{ folder_of('page_urls.path') }} as folder,
        count(*) filter (where mapped.key_id is null and depths.key_id is not null) as first_only,
        count(*) filter (where mapped.key_id is not null and depths.key_id is null) as second_only,
        count(*) filter (where mapped.key_id is not null and depths.key_id is not null) as shared
    from page_urls
    inner join sites on page_urls.site = sites.site
    left join mapped on page_urls.key_id = mapped.key_id
    left join {{ ref('int_depths') }} as depths on page_urls.key_id = depths.key_id
    where page_urls.is_counted and sites.is_complete
    group by page_urls.site, folder
),

runs as (
    select * from {{ ref('stg_raw__runs') }}
),

described as (
    select
        run_id,
        started_at,
        unnest(from_json(options -> 'lists', '["json"]')) as list,
        generate_subscripts(from_json(options -> 'lists', '["json"]'), 1) as list_number
    from runs
    where kind = 'estimate' and ending = 'finished' and (options ->> 'unit') = 'url'
),

-- The last of each name, unless it is this census. A walk speaks through its own estimate.
lists as (
    select
        run_id,
        list_number,
        list ->> 'name' as list_name,
        (list ->> 'is_uniform')::boolean as is_uniform
    from described
    where not list_has_any(from_json(list -> 'origins', '["varchar"]'), (select list(runs.run_id) from runs))
    qualify started_at = max(started_at) over (partition by list_name)
),

archived_hosts as (
    select {{ folded_host("'//' || host") }} as host from {{ ref('int_archived_hosts') }}
    where is_in_scope
),

listed as materialized (
    select
        lists.*,
        listed.url,
        listed.url_key,
        listed_sites.site
    from {{ ref('stg_raw__listed') }} as listed
    inner join lists on listed.run_id = lists.run_id and listed.list_number = lists.list_number
    inner join {{ ref('int_listed_sites') }} as listed_sites on listed.host = listed_sites.host
    where
        {{ lies_within('listed.url', 'listed_sites.scope_prefixes') }}
        or listed.host in (select archived_hosts.host from archived_hosts)
),

-- What became of each URL that was tried, by the key in which lists agree.
fates as (
    select
        loose_key(coalesce(urls.url_key, urls.url)) as url_key,
        min(page_urls.counted_key_id) as counted_key_id,
        bool_or(ends.verdict in ('alive', 'dead') or redirects.is_loop or not end_urls.is_in_scope) as is_settled,
        bool_or(urls.url in (select seeds.url from {{ ref('stg_raw__seeds') }} as seeds)) as is_seed
    from states
    inner join urls on states.key_id = urls.url_id
    left join {{ ref('int_redirect_ends') }} as redirects
        on states.period_number = redirects.period_number and states.key_id = redirects.key_id
    left join states as ends on coalesce(redirects.end_key_id, states.key_id) = ends.key_id
    left join urls as end_urls on redirects.end_key_id = end_urls.url_id
    left join page_urls on coalesce(redirects.end_key_id, states.key_id) = page_urls.key_id
    where exists (select 1 from lists)
    group by all
),

-- Copies count once, and what is known to be no page does not count.
listed_pages as (
    select
        listed.run_id,
        listed.list_number,
        listed.list_name,
        listed.is_uniform,
        fates.counted_key_id,
        min(coalesce(page_urls.site, listed.site)) as site,
        min(coalesce(page_urls.url, listed.url)) as url
    from listed
    left join fates on listed.url_key = fates.url_key
    left join page_urls on fates.counted_key_id = page_urls.key_id
    where
        fates.counted_key_id is not null
        or not (coalesce(fates.is_settled, false) or is_action(listed.url) or is_machinery(listed.url))
    group by
        listed.run_id, listed.list_number, listed.list_name, listed.is_uniform, fates.counted_key_id,
        if(fates.counted_key_id is null, listed.url_key, null)
    -- A list that the crawl began with is no test of it.
    qualify avg(if(bool_or(fates.is_seed), 1, 0)) over (partition by listed.run_id, listed.list_number) < 0.5
),

listed_folders as (
    select
        concat_ws(' ', run_id, list_number, list_name) as source,
        is_uniform,
        site,
        {{ folder_of(path_of('url')) }} as folder,
        count(*) filter (where counted_key_id is null) as second_only,
        count(counted_key_id) as shared
    from listed_pages
    group by all
),

held_folders as (
    select
        site,
        {{ folder_of('path') }} as folder,
        count(*) as pages
    from page_urls
    where is_counted and exists (select 1 from lists)
    group by all
),

-- A sample that has nothing of a site where it should have ten pages or more was not drawn from all of them.
partial_samples as (
    select distinct rates.source
    from (
        select
            source,
            sum(shared) / (select held.pages from held) as rate
        from listed_folders
        where is_uniform
        group by source
    ) as rates
    inner join sites on rates.rate * sites.pages >= 10
    anti join listed_folders as sampled on rates.source = sampled.source and sites.site = sampled.site
),

-- A walk that strays from the census's sites is about another population.
walks as (
    select steps.run_id
    from {{ ref('int_walk_steps') }} as steps
    left join {{ ref('int_hosts_ruled') }} as ruled on {{ host_of('steps.url') }} = ruled.host
    group by steps.run_id
    having avg({{ lies_within('steps.url', 'ruled.scope_prefixes') }}::integer) >= 0.99
),

sampled as (
    select
        estimates.method as basis,
        -- A walk counts URLs, copies and machinery among them.
        if(estimates.method = 'walk', estimates.low * held.pages / held.page_urls, held.pages + estimates.low) as low,
        estimates.sample_size
    from {{ ref('int_estimates') }} as estimates
    cross join held
    where
        estimates.subject is null and estimates.low is not null and held.pages > 0
        and (
            (estimates.method = 'page_sample' and estimates.quantity = 'missed_pages')
            or (estimates.quantity = 'pages' and estimates.run_id in (select walks.run_id from walks))
        )
    qualify row_number() over (partition by estimates.method order by estimates.run_id desc) = 1
)

select
    'held' as basis,
    '' as source,
    '' as part,
    [pages] as counts
from held
union all
select
    unread.basis,
    '' as source,
    unread.site || '/' || unread.form as part,
    [coalesce(tried.pages, 0), coalesce(tried.urls, 0), sum(unread.urls)::bigint] as counts
from unread
left join tried on unread.site = tried.site and unread.form = tried.form
group by unread.basis, unread.site, unread.form, tried.pages, tried.urls
union all
select
    'sitemaps' as basis,
    '' as source,
    site || '/' || folder as part,
    [first_only, second_only, shared] as counts
from linked_or_mapped
where shared > 0
union all
select
    if(listed_folders.is_uniform and partial_samples.source is null, 'random_sample', 'list') as basis,
    listed_folders.source,
    listed_folders.site || '/' || listed_folders.folder as part,
    [
        coalesce(held_folders.pages, 0) - listed_folders.shared, listed_folders.second_only, listed_folders.shared
    ] as counts
from listed_folders
left join partial_samples on listed_folders.source = partial_samples.source
left join held_folders on listed_folders.site = held_folders.site and listed_folders.folder = held_folders.folder
union all
select
    basis,
    '' as source,
    '' as part,
    [floor(low)::bigint, sample_size::bigint] as counts
from sampled

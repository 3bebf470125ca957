with urls as not materialized (
    select * from {{ ref('int_urls') }}
),

states as (
    select * from {{ ref('int_states') }}
),

periods as (
    select * from {{ ref('int_periods') }}
),

own_periods as (
    {{ own_periods() }}
),

-- A round must ask again for what earlier ones read, so only its own captures count.
captures as (
    select
        landed.* replace (own_periods.period_number as period_number),
        urls.key_id,
        urls.site,
        urls.host
    from {{ ref('int_captures') }} as landed
    inner join own_periods on landed.period_number = own_periods.own_number
    inner join urls on landed.url = urls.url
),

hosts_in_scope as (
    select distinct host from urls
    where scope_round is not null
),

-- A seed that was found under another spelling leaves nothing unread at its own.
found_seeds as (
    select distinct from_url from {{ ref('stg_raw__seeds') }}
    where from_url is not null
),

mentions as (
    select
        links.period_number,
        links.target_key_id as key_id,
        links.is_nofollow or fillings.key_id is not null as is_spurned
    from {{ ref('int_link_ends') }} as links
    inner join {{ ref('int_captures') }} as sources on links.capture_number = sources.capture_number
    left join {{ ref('int_trap_fillings') }} as fillings on links.source_key_id = fillings.key_id
    where not sources.is_nofollow
    union all
    -- A canonical URL is another name for a page that was read.
    select
        relations.period_number,
        relations.target_key_id as key_id,
        fillings.key_id is not null as is_spurned
    from {{ ref('int_relation_ends') }} as relations
    inner join {{ ref('int_captures') }} as sources on relations.capture_number = sources.capture_number
    left join {{ ref('int_trap_fillings') }} as fillings on relations.source_key_id = fillings.key_id
    where not (sources.is_nofollow or relations.is_canonical)
    union all
    select
        period_number,
        unnest([if(is_page, key_id, null), redirect_key_id, refresh_key_id]) as key_id,
        false as is_spurned
    from states
    union all
    select
        seeds.period_number,
        seeds.key_id,
        false as is_spurned
    from {{ ref('int_seed_ends') }} as seeds
    inner join urls on seeds.key_id = urls.url_id
    anti join found_seeds on urls.url = found_seeds.from_url
    union all
    select
        captures.period_number,
        links.key_id,
        false as is_spurned
    from {{ ref('int_links_counted') }} as links
    inner join captures on links.capture_number = captures.capture_number
    where links.relation = 'mapped'
),

leads as (
    select
        period_number,
        key_id,
        bool_and(is_spurned) as is_spurned
    from mentions
    group by period_number, key_id
),

wanted as (
    select
        leads.period_number,
        leads.key_id,
        urls.site,
        'content' as kind,
        coalesce(urls.scope_round <= periods.last_round, false) as is_for_the_crawl
    from leads
    inner join urls on leads.key_id = urls.url_id
    inner join periods on leads.period_number = periods.period_number
    left join {{ ref('int_archived_hosts') }} as archived
        on leads.period_number = archived.period_number and urls.host = archived.host
    where
        if(periods.is_latest, urls.is_in_scope, is_for_the_crawl or archived.is_in_scope)
        and urls.path not in ('/robots.txt', '/0robots.txt', '/0/robots.txt')
        -- A crawl records what it leaves out on purpose. An archive does not.
        and (is_for_the_crawl or not (leads.is_spurned or is_action(urls.url)))
    union all
    select
        captures.period_number,
        links.key_id,
        captures.site,
        'sitemap' as kind,
        true as is_for_the_crawl
    from {{ ref('int_links_counted') }} as links
    inner join captures on links.capture_number = captures.capture_number
    inner join hosts_in_scope on captures.host = hosts_in_scope.host
    where links.relation = 'sitemap' and captures.round is not null
    union all
    select
        period_number,
        key_id,
        site,
        kind,
        true as is_for_the_crawl
    from captures
    where kind = 'sitemap'
),

tried as (
    select
        captures.period_number,
        captures.key_id,
        captures.kind,
        bool_or(
            captures.outcome in ('redirect', 'no_such_host')
            or (
                captures.is_settled and not ends_with(captures.outcome, '_cap')
                and captures.outcome not in ('unreadable', 'partial_body')
            )
        ) as is_read,
        arg_max(captures.outcome, captures.capture_number) as outcome,
        arg_max_null(captures.status, captures.capture_number) as status
    from captures
    group by captures.period_number, captures.key_id, captures.kind
),

capped_sites as (
    select distinct
        period_number,
        site
    from captures
    where outcome = 'site_cap'
),

answering_hosts as (
    select distinct
        period_number,
        {{ folded_host('url') }} as host
    from captures
    where kind = 'content' and status < 500
),

-- A failure there hides more than one page: at a seed, or behind a certificate on a host that never answered.
gateways as (
    select
        period_number,
        unnest([key_id, end_key_id]) as key_id
    from {{ ref('int_seed_ends') }}
    union
    select
        captures.period_number,
        captures.key_id
    from captures
    anti join answering_hosts
        on
            captures.period_number = answering_hosts.period_number
            and {{ folded_host('captures.url') }} = answering_hosts.host
    where captures.outcome = 'tls_failure' and captures.kind = 'content'
),

unread as (
    select
        wanted.period_number,
        wanted.site,
        wanted.key_id,
        tried.status,
        gateways.key_id is not null as is_gateway,
        if(wanted.kind = 'content' and states.deciding_capture is null, {{ form_of('urls') }}, null) as new_form,
        case
            when tried.outcome is not null then tried.outcome
            when capped_sites.site is not null then 'site_cap'
            when wanted.is_for_the_crawl then 'not_yet_fetched'
            else 'not_in_archive'
        end as reason
    from wanted
    left join tried
        on wanted.period_number = tried.period_number and wanted.key_id = tried.key_id and wanted.kind = tried.kind
    left join capped_sites on wanted.period_number = capped_sites.period_number and wanted.site = capped_sites.site
    left join gateways on wanted.period_number = gateways.period_number and wanted.key_id = gateways.key_id
    left join urls on wanted.key_id = urls.url_id
    left join states on wanted.period_number = states.period_number and wanted.key_id = states.key_id
    where not coalesce(tried.is_read or is_left_out(tried.outcome), false)
)

select
    period_number,
    site,
    key_id,
    reason,
    case
        when reason in ('not_yet_fetched', 'not_in_archive') then reason
        when ends_with(reason, '_cap') then 'cap'
        when verdict_of(reason, status) = 'blocked' then 'blocked'
        when reason in ('interrupted', 'own_outage', 'host_resting', 'dropped', 'needs_contact') then 'not_yet_fetched'
        when reason = 'tls_failure' and is_gateway then 'certificate'
        when is_gateway or reason in ('robots_unavailable', 'address_guarded', 'proxy_failure', 'own_outage')
            then 'unreachable'
        else 'failing_link'
    end as cause,
    max(new_form) as new_form
from unread
group by period_number, site, key_id, reason, cause

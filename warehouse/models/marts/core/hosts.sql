with named as (
    select
        host,
        bool_or(is_in_scope) as is_in_scope,
        count(*) filter (where is_content) as urls
    from {{ ref('int_urls') }}
    where host is not null
    group by host
),

whole_host_overrides as (
    select
        host,
        arg_max(site, precedence) as site
    from {{ ref('int_site_overrides') }}
    where prefix = '/'
    group by host
),

statuses as (
    select
        host,
        {{ best_status() }} filter (where period_number = {{ latest_period() }}) as status,
        {{ best_status('final_host') }} filter (where period_number = {{ latest_period() }}) as final_host,
        {{ best_status('checked_at') }} filter (where period_number = {{ latest_period() }}) as checked_at,
        bool_or(has_answered) filter (where period_number = {{ latest_period() }}) as has_answered,
        max(last_alive_at) as last_alive_at
    from {{ ref('int_statuses') }}
    group by host
),

-- What `rot --links` found of the hosts that are only cited.
checked as (
    select
        host,
        {{ best_status() }} as status,
        {{ best_status('final_host') }} as final_host,
        {{ best_status('checked_at') }} as checked_at,
        max(last_alive_at) as last_alive_at
    from {{ ref('int_link_checks') }}
    group by host
),

pages as (
    select
        host,
        count(*) filter (where is_counted) as pages,
        count(*) as page_urls
    from {{ ref('int_judged_pages') }}
    where period_number = {{ latest_period() }}
    group by host
),

changes as (
    select
        revisits.host,
        revisits.checked_at as changed_at
    from {{ ref('int_revisits') }} as revisits
    semi join {{ ref('int_content_changes') }} using (period_number, key_id)
    union all
    select
        host,
        modified_at as changed_at
    from {{ ref('int_judged_pages') }}
    where period_number = {{ latest_period() }} and is_counted
),

last_changes as (
    select
        host,
        max(changed_at) as last_modified_at
    from changes
    group by host
)

select
    hosts.host,
    coalesce(overrides.site, hosts.site) as site,
    hosts.site_1996,
    hosts.registrable_domain,
    hosts.suffix,
    hosts.sector,
    hosts.country,
    named.is_in_scope,
    named.urls,
    coalesce(pages.pages, if(statuses.has_answered and named.is_in_scope, 0, null)) as pages,
    coalesce(pages.page_urls, if(statuses.has_answered and named.is_in_scope, 0, null)) as page_urls,
    coalesce(checked.status, statuses.status, 'unknown') as status,
    coalesce(checked.checked_at, statuses.checked_at) as status_at,
    coalesce(checked.final_host, statuses.final_host) as final_host,
    greatest(checked.last_alive_at, statuses.last_alive_at) as last_alive_at,
    last_changes.last_modified_at,
    inventory.platform,
    inventory.generator,
    inventory.certificate_issuer,
    inventory.certificate_starts_at,
    inventory.certificate_expires_at,
    -- OpenSSL stops at the first fault, and a chain that leads nowhere comes before a date.
    case
        when
            connections.certificate_fault = 'untrusted'
            and inventory.certificate_expires_at < connections.certificate_seen_at
            then 'expired'
        else connections.certificate_fault
    end as certificate_fault,
    connections.certificate_seen_at,
    connections.redirects_to_https,
    inventory.hsts_seconds > 0 as has_hsts,
    inventory.hsts_seconds,
    inventory.has_csp,
    inventory.has_frame_protection,
    inventory.has_nosniff,
    inventory.has_referrer_policy,
    inventory.has_permissions_policy,
    inventory.headers_seen_at
from {{ ref('int_hosts_classified') }} as hosts
inner join named on hosts.host = named.host
left join whole_host_overrides as overrides on hosts.host = overrides.host
left join statuses on hosts.host = statuses.host
left join checked on hosts.host = checked.host and not named.is_in_scope
left join pages on hosts.host = pages.host
left join last_changes on hosts.host = last_changes.host
left join {{ ref('int_host_inventory') }} as inventory on hosts.host = inventory.host
left join {{ ref('int_host_connections') }} as connections on hosts.host = connections.host
where named.urls > 0

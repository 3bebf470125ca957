with captures as (
    select * from {{ ref('int_own_captures') }}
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
        {{ folded_host("'//' || host") }} as host
    from (
        select distinct
            period_number,
            host
        from captures
        where kind = 'content' and status < 500
    ) as answering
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
        if(states.deciding_capture is null, wanted.form, null) as new_form,
        case
            when tried.outcome is not null then tried.outcome
            when capped_sites.site is not null then 'site_cap'
            when wanted.is_for_the_crawl then 'not_yet_fetched'
            else 'not_in_archive'
        end as reason
    from {{ ref('int_wanted_urls') }} as wanted
    left join tried
        on wanted.period_number = tried.period_number and wanted.key_id = tried.key_id and wanted.kind = tried.kind
    left join capped_sites on wanted.period_number = capped_sites.period_number and wanted.site = capped_sites.site
    left join gateways on wanted.period_number = gateways.period_number and wanted.key_id = gateways.key_id
    left join {{ ref('int_states') }} as states
        on wanted.period_number = states.period_number and wanted.key_id = states.key_id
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

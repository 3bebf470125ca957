with asked as (
    select
        urls.host,
        captures.url,
        captures.capture_number,
        captures.kind,
        captures.fetched_at,
        captures.round,
        captures.outcome,
        captures.status,
        captures.detail,
        captures.redirect_to,
        captures.has_certificate,
        captures.part,
        captures.part_row
    from {{ ref('int_captures') }} as captures
    inner join {{ ref('int_urls') }} as urls on captures.url = urls.url
    where captures.is_requested and urls.host is not null
),

-- A request that failed for another reason says nothing of the certificate.
handshakes as (
    select
        *,
        -- The usual port speaks for a host that has several.
        (not regexp_matches(url, '^https://[^/]*:\d+/'), capture_number) as precedence,
        case
            when not contains(coalesce(detail, ''), 'certificate') then null
            when outcome != 'tls_failure' then 'missing_intermediate'
            when contains(detail, 'has expired') then 'expired'
            when contains(detail, 'not yet valid') then 'not_yet_valid'
            when contains(detail, 'mismatch') then 'wrong_name'
            when contains(detail, 'self-signed') or contains(detail, 'self signed') then 'self_signed'
            else 'untrusted'
        end as fault
    from asked
    where
        starts_with(url, 'https:') and round is not null
        and (
            outcome in ('ok', 'not_modified', 'redirect', 'error_status', 'wall')
            or (outcome = 'tls_failure' and regexp_matches(detail, 'verify failed|left out its intermediate'))
        )
),

by_fault as (
    select
        host,
        fault,
        round,
        max(precedence) as precedence,
        min(fetched_at) as first_at,
        max(fetched_at) as last_at
    from handshakes
    group by host, fault, round
),

-- The rounds in a row that found what the last one did.
unbroken as (
    select * from (
        select
            *,
            arg_max_null(fault, precedence) over (partition by host) as last_fault
        from by_fault
    ) as with_last
    qualify precedence > coalesce(
        max(precedence) filter (where fault is distinct from last_fault) over (partition by host), (false, 0)
    )
),

latest as (
    select
        host,
        any_value(fault) as certificate_fault,
        max(last_at) as certificate_seen_at,
        min(first_at) as certificate_fault_first_at
    from unbroken
    group by host
),

certificates as (
    select
        host,
        arg_max(part, precedence) as part,
        arg_max(part_row, precedence) as part_row
    from handshakes
    where has_certificate
    group by host
),

plain as (
    select
        host,
        url,
        kind,
        fetched_at,
        round,
        outcome,
        status,
        redirect_to
    from asked
    where starts_with(url, 'http:') and kind in ('content', 'robots')
    union all
    select
        {{ host_of('url') }} as host,
        url,
        kind,
        fetched_at,
        probed_round as round,
        outcome,
        status,
        redirect_to
    from {{ ref('stg_raw__probes') }}
    where kind = 'https_check'
),

-- Of the last round or year that asked: the home page if it was among them, or else any page, or else robots.txt.
plain_answers as (
    select
        host,
        arg_max(
            struct_pack(url, redirect_to),
            (
                coalesce(round, 0), if(round is null, year(fetched_at), 0), {{ path_of('url') }} = '/',
                kind = 'content', fetched_at, url
            )
        ) as answer
    from plain
    where
        not regexp_matches(url, '^http://[^/]*:\d+/')
        and (redirect_to is not null or (outcome != 'wall' and (status between 200 and 304 or status in (404, 410))))
        and not (redirect_to is null and status between 300 and 303)
    group by host
),

-- `http://a.example/` may go by way of `http://www.a.example/`, which then decides.
leads as (
    select
        host,
        struct_extract(answer, 'redirect_to') as target,
        {{ host_of('target') }} as target_host,
        case
            when target is null then false
            when starts_with(target, 'https:') then true
        end as is_direct
    from plain_answers
),

redirects as (
    select
        leads.host,
        coalesce(leads.is_direct, onward.is_direct) as redirects_to_https
    from leads
    left join leads as onward on leads.target_host = onward.host
)

select
    coalesce(latest.host, redirects.host) as host,
    latest.* exclude (host),
    certificates.part as certificate_part,
    certificates.part_row as certificate_part_row,
    redirects.redirects_to_https
from latest
left join certificates on latest.host = certificates.host
full join redirects on latest.host = redirects.host

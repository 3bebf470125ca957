{{ config(materialized='view') }}

with checks as (
    select
        *,
        max(checked_at) filter (where verdict = 'alive') over (partition by url) as last_alive_at
    from {{ ref('int_rot_verdicts') }}
    where
        source = 'links' and ending != 'offline' and not is_left_out(fetch_outcome)
        and reason not in (
            'no_network', 'host_resting', 'address_guarded', 'port_guarded', 'not_requestable', 'dropped'
        )
),

dated as (
    select
        *,
        min(checked_at) filter (where checked_at > coalesce(last_alive_at, '-infinity')) over (
            partition by url, verdict
        ) as failed_at
    from checks
)

select
    dated.url,
    urls.key_id,
    urls.host,
    urls.site,
    dated.final_url,
    dated.verdict,
    if(dated.is_soft_404, dated.reason, dated.fetch_outcome) as outcome,
    dated.status as http_status,
    dated.failed_at,
    if(dated.final_site = dated.site, dated.last_alive_at, null) as last_alive_at,
    dated.round as checked_period,
    dated.checked_at,
    if(dated.verdict = 'alive', dated.final_host, null) as final_host,
    case
        when dated.reason = 'parked' and dated.final_site = dated.site then 'parked'
        when dated.is_success and dated.final_site != dated.site then 'elsewhere'
        when dated.verdict = 'blocked' then 'blocked'
        when dated.is_success then 'live'
        -- One missing page says nothing of its host, unless it is the home page.
        when dated.verdict = 'dead' and (dated.is_home or (dated.status is null and dated.hops = 0)) then 'dead'
        else 'unknown'
    end as status
from dated
inner join {{ ref('int_urls') }} as urls on dated.url = urls.url
qualify row_number() over (partition by urls.key_id order by dated.checked_at desc) = 1

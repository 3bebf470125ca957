with signs as (
    select
        *,
        is_dead_if_repeated(fetch_outcome, status) as is_deadly,
        was_tried_twice and is_dead_if_repeated(first_outcome, first_status) as was_deadly
    from {{ ref('int_rot_signs') }}
),

reasoned as (
    select
        *,
        case
            when is_success and is_for_sale and not is_recognised then 'parked'
            when is_success and is_recognised then 'answers'
            when (is_success and is_wall) or fetch_outcome = 'wall' then 'wall'
            when is_success and is_shell then 'needs_scripts'
            when is_success and is_sent_home then 'sent_home'
            when is_success and (is_like_sibling or ends_with_sibling) then 'soft_404'
            when is_success then 'answers'
            when fetch_outcome = 'robots_disallowed' then 'robots_disallowed'
            when verdict_of(fetch_outcome, status) = 'blocked' or was_told_to_wait then 'refused_us'
            when fetch_outcome = 'own_outage' then 'no_network'
            when not has_network and fetch_outcome in ({{ network_outcomes() }}) then 'no_network'
            when is_deadly and not was_deadly then 'unconfirmed'
            when is_deadly and fetch_outcome = 'error_status' then 'not_found'
            else fetch_outcome
        end as reason
    from signs
)

select
    * exclude (drift, likeness, ssdeep_score),
    case
        when reason = 'answers' then 'alive'
        when reason in ('wall', 'refused_us', 'robots_disallowed') then 'blocked'
        when reason in ('parked', 'sent_home', 'soft_404') then 'dead'
        when is_deadly and reason not in ('no_network', 'unconfirmed') then 'dead'
        else 'unknown'
    end as verdict,
    case
        when is_success or (reason = 'wall' and status < 300) then if(hops > 0, 'MOVED', 'OK')
        when is_deadly and fetch_outcome = 'error_status' then 'MISSING'
        when reason = 'no_network' or fetch_outcome in ('dns_failure', 'proxy_failure') then null
        when fetch_outcome in ('no_such_host', 'refused', 'unreachable', 'timeout') then 'GONE'
        when status is not null or fetch_outcome in ('tls_failure', 'connection_lost', 'bad_answer', 'hop_cap')
            then 'ERROR'
    end as outcome,
    reason in ('parked', 'sent_home', 'soft_404') as is_soft_404,
    if(verdict = 'alive', drift, null) as drift,
    if(verdict = 'alive', likeness, null) as likeness,
    if(is_success, ssdeep_score, null) as ssdeep_score,
    if(seen_at is null, null, greatest(epoch(checked_at) - epoch(seen_at), 1)) / (365.25 * 86400) as age_years
from reasoned

with sites as (
    select * from {{ ref('int_sites') }}
    where is_in_scope
),

firsts as (
    select
        site,
        min(period_number) as period_number
    from sites
    group by site
),

-- An imported period that holds nothing of a site did not check it.
seen as (
    select
        periods.period,
        periods.period_number,
        firsts.site,
        coalesce(sites.status, 'unknown') as status,
        case
            when sites.is_checked and sites.status in ('live', 'archived', 'elsewhere') then true
            when sites.is_checked and sites.status in ('dead', 'parked') then false
        end as is_up
    from firsts
    inner join {{ ref('int_periods') }} as periods on firsts.period_number <= periods.period_number
    left join sites on periods.period_number = sites.period_number and firsts.site = sites.site
    where periods.period is not null
),

compared as (
    select
        *,
        arg_max(is_up, period_number) over (
            partition by site order by period_number rows between unbounded preceding and 1 preceding
        ) as was_up
    from seen
)

select
    period,
    period_number,
    site,
    status,
    case
        when is_up is null then 'not_checked'
        when was_up is null then 'new'
        when is_up = was_up then 'same'
        when is_up then 'revived'
        else 'died'
    end as change
from compared

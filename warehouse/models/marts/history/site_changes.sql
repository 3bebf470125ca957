with seen as (
    select
        period_number,
        site,
        status,
        case
            when is_checked and status in ('live', 'elsewhere') then true
            when is_checked and status in ('dead', 'parked') then false
        end as is_up
    from {{ ref('int_sites') }}
    where is_in_scope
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
    periods.period,
    compared.period_number,
    compared.site,
    compared.status,
    case
        when compared.is_up is null then 'not_checked'
        when compared.was_up is null then 'new'
        when compared.is_up = compared.was_up then 'same'
        when compared.is_up then 'revived'
        else 'died'
    end as change
from compared
inner join {{ ref('int_periods') }} as periods on compared.period_number = periods.period_number

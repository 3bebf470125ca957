with own_periods as (
    {{ own_periods() }}
),

seeds as (
    select
        seeds.url,
        periods.period_number
    from {{ ref('stg_raw__seeds') }} as seeds
    inner join {{ ref('int_periods') }} as periods on {{ is_within('seeds.round') }}
    union
    -- Our own WARCs and other censuses say where their crawl began.
    select
        captures.url,
        periods.period_number
    from {{ ref('int_captures') }} as captures
    inner join own_periods as periods on captures.period_number = periods.own_number
    where captures.round is null and captures.kind = 'content' and captures.depth = 0 and captures.status is not null
)

select distinct
    seeds.period_number,
    urls.key_id,
    coalesce(redirects.end_key_id, urls.key_id) as end_key_id
from seeds
inner join {{ ref('int_urls') }} as urls on seeds.url = urls.url
left join {{ ref('int_redirect_ends') }} as redirects
    on seeds.period_number = redirects.period_number and urls.key_id = redirects.key_id

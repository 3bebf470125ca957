with seeds as (
    select
        url,
        round,
        0 as year_bit
    from {{ ref('stg_raw__seeds') }}
    union
    -- Our own WARCs and other censuses say where their crawl began.
    select
        url,
        round,
        year_bit
    from {{ ref('int_captures') }}
    where round is null and kind = 'content' and depth = 0 and status is not null
)

select distinct
    periods.period_number,
    urls.key_id,
    coalesce(redirects.end_key_id, urls.key_id) as end_key_id
from seeds
inner join {{ ref('int_urls') }} as urls on seeds.url = urls.url
inner join {{ ref('int_periods') }} as periods on {{ is_within('seeds.round', 'seeds.year_bit') }}
left join {{ ref('int_redirect_ends') }} as redirects
    on periods.period_number = redirects.period_number and urls.key_id = redirects.key_id

select distinct
    periods.period_number,
    urls.key_id,
    coalesce(redirects.end_key_id, urls.key_id) as end_key_id
from {{ ref('stg_raw__seeds') }} as seeds
inner join {{ ref('int_urls') }} as urls on seeds.url = urls.url
inner join {{ ref('int_periods') }} as periods on seeds.period_number <= periods.period_number
left join {{ ref('int_redirect_ends') }} as redirects
    on periods.period_number = redirects.period_number and urls.key_id = redirects.key_id

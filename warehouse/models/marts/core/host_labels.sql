with seeds as (
    select * from {{ ref('stg_raw__seeds') }}
),

given as (
    select
        url,
        added_at,
        unnest(map_keys(labels)) as label,
        unnest(map_values(labels)) as value
    from seeds
),

-- A list that is given again with a new value corrects the old one.
labels as (
    select * from given
    qualify added_at = max(added_at) over (partition by url, label)
)

select distinct
    urls.host,
    labels.label,
    labels.value
from labels
-- The host that a seed turned out to live on is labelled too.
inner join seeds on labels.url = coalesce(seeds.from_url, seeds.url)
inner join {{ ref('int_urls') }} as urls on seeds.url = urls.url

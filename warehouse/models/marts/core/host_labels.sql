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
),

-- The host that a seed turned out to live on is labelled too.
places as (
    select
        url,
        coalesce(from_url, url) as seed_url
    from seeds
)

select distinct
    urls.host,
    labels.label,
    labels.value
from labels
inner join places on labels.url = places.seed_url
inner join {{ ref('int_urls') }} as urls on places.url = urls.url

-- Pages are drawn by a hash and joined to one small row a site, so that no step holds their text.
with readable as not materialized (
    select
        url,
        site,
        title,
        text,
        md5_number_lower(url) / pow(2, 64) as lot,
        length(url) + md5_number_lower(url) / pow(2, 64) as remoteness
    from {{ ref('pages') }}
    where words > 0 and is_counted and not is_from_live_search
),

-- The more sites, the fewer pages of each, so that about 200,000 are drawn besides the front pages.
chances as (
    select
        site,
        min(remoteness) as front_remoteness,
        least(40, greatest(2, 200000 / count(*) over ())) / count(*) as chance
    from readable
    group by site
)

select
    readable.url,
    nodes.id,
    nodes.site,
    readable.remoteness = chances.front_remoteness as is_front,
    left(coalesce(readable.title, ''), 120) as title,
    -- The middle of a page is the part least likely to be its menus.
    coalesce(substr(readable.text, greatest(1, length(readable.text) // 2 - 250), 500), '') as excerpt
from readable
inner join chances on readable.site = chances.site
inner join {{ ref('int_site_nodes') }} as nodes on chances.site = nodes.site
where readable.remoteness = chances.front_remoteness or readable.lot < chances.chance

{{ config(materialized='view') }}

select
    sources.id as source,
    targets.id as target,
    links.links
from {{ ref('site_links') }} as links
inner join {{ ref('int_site_nodes') }} as sources on links.source_site = sources.site
inner join {{ ref('int_site_nodes') }} as targets on links.target_site = targets.site

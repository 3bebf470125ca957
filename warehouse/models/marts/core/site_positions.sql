select
    nodes.site,
    graph.x,
    graph.y,
    graph.radius,
    graph.height,
    graph.globe_radius
from {{ ref('int_site_nodes') }} as nodes
inner join {{ ref('int_site_graph') }} as graph on nodes.id = graph.id

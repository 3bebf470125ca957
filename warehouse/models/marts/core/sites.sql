-- Only a site of the user's own making can span suffixes; its largest host speaks for it.
with largest_hosts as (
    select
        site,
        arg_min(host, (-urls, host)) as host,
        count(*) as hosts,
        bool_or(host in (select archived.host from {{ ref('int_archived_hosts') }} as archived)) as is_archived
    from {{ ref('site_hosts') }}
    group by site
),

checked as (
    select
        site,
        {{ best_status() }} as status,
        {{ best_status('checked_at') }} as checked_at
    from {{ ref('int_link_checks') }}
    group by site
),

labels as (
    select
        site,
        min(lower(value)) filter (where lower(label) = 'sector') as sector,
        min(value) filter (where lower(label) = 'country') as country
    from {{ ref('site_labels') }}
    group by site
)

select
    sites.site,
    classes.suffix,
    coalesce(labels.sector, classes.sector) as sector,
    coalesce(labels.country, classes.country) as country,
    subjects.name as subject,
    subjects.confidence as subject_confidence,
    subjects.basis as subject_basis,
    largest_hosts.hosts,
    sites.pages,
    sites.page_urls,
    sites.bytes,
    sites.in_sites,
    sites.in_links,
    sites.out_sites,
    sites.out_links,
    if(sites.in_sites is null, null, graph.pagerank) as pagerank,
    graph.bowtie,
    graph.community,
    coalesce(checked.status, sites.status) as status,
    coalesce(checked.checked_at, sites.status_at) as status_at,
    sites.is_in_scope,
    largest_hosts.is_archived and not sites.is_in_scope as is_resource_only,
    sites.is_complete,
    sites.incomplete_reason,
    sites.unread_urls
from {{ ref('int_sites') }} as sites
inner join largest_hosts on sites.site = largest_hosts.site
inner join {{ ref('int_hosts_classified') }} as classes on largest_hosts.host = classes.host
inner join {{ ref('int_site_nodes') }} as nodes on sites.site = nodes.site
inner join {{ ref('int_site_graph') }} as graph on nodes.id = graph.id
left join {{ ref('int_site_subjects') }} as subjects on nodes.id = subjects.id
left join checked on sites.site = checked.site and not sites.is_in_scope
left join labels on sites.site = labels.site
where sites.period_number = {{ latest_period() }}

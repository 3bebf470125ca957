with loads as (
    select
        run_id,
        url as page_url,
        site,
        unnest(loads, recursive := true)  -- noqa: AL03
    from {{ ref('stg_raw__sampled_pages') }}
),

hosts as (
    select * from {{ ref('int_resource_hosts') }}
)

select
    loads.run_id,
    loads.page_url,
    loads.site,
    loads.url,
    loads.kind,
    if(theirs.site != loads.site and theirs.registrable_domain != ours.registrable_domain, theirs.site, null)
        as third_party,
    verdict_of(loads.outcome, loads.status, loads.bytes is not null) as verdict,
    loads.outcome,
    loads.status,
    loads.bytes
from loads
left join hosts as ours on {{ host_of('loads.page_url') }} = ours.host
left join hosts as theirs on {{ host_of('loads.url') }} = theirs.host

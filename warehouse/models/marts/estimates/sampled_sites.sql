with landed as (
    select * from {{ ref('stg_raw__hosted_sites') }}
),

named as (
    select
        landed.*,
        coalesce(hosts.site, landed.host) as site,
        hosts.pages as census_pages,
        coalesce(sites.is_complete, false) as is_complete
    from landed
    left join {{ ref('hosts') }} as hosts on landed.host = hosts.host
    left join {{ ref('sites') }} as sites on hosts.site = sites.site
),

-- A host has a row for each of its origins.
resolved_hosts as (
    select
        run_id,
        site,
        min(address) as address,
        coalesce(max(census_pages), 0) as pages,
        bool_or(is_complete) as is_complete,
        bool_or(is_capped) as is_giant
    from named
    where not is_sampled
    group by run_id, site, host
),

resolved as (
    select
        run_id,
        site,
        address,
        sum(pages) as pages,
        not bool_or(is_complete) as is_capped,
        bool_or(bool_or(is_complete or is_giant)) over (partition by run_id, site) as is_counted
    from resolved_hosts
    group by run_id, site, address
),

sampled as (
    select
        named.run_id,
        named.site,
        named.address,
        sum(named.pages) as pages,
        bool_or(named.is_capped) as is_capped
    from named
    anti join resolved on named.run_id = resolved.run_id and named.site = resolved.site and resolved.is_counted
    where named.is_sampled
    group by named.run_id, named.site, named.address
)

select
    run_id,
    address,
    site,
    if(is_counted, 'counted', 'resolved') as role,
    pages::bigint as pages,
    is_capped
from resolved
union all
select
    run_id,
    address,
    site,
    'sampled' as role,
    pages::bigint as pages,
    is_capped
from sampled

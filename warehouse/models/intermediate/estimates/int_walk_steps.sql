with steps as (
    select
        * exclude (url_key),
        {{ folded_host('url') }} as host,
        loose_key(coalesce(url_key, url)) as url_key
    from {{ ref('stg_raw__steps') }}
),

base as (
    select distinct
        run_id,
        url_key
    from {{ ref('stg_raw__listed') }}
    where run_id in (select steps.run_id from steps)
)

select
    steps.run_id,
    steps.walk,
    steps.step,
    steps.url,
    steps.degree,
    steps.stay,
    steps.is_indexed,
    {{ top_level_domain('steps.host') }} as domain,
    if(probes.is_truncated, null, probes.bytes) as bytes,
    probes.links,
    base.url_key is not null as is_in_base,
    (
        select count(*) from base as whole
        where whole.run_id = steps.run_id
    ) as base_size
from steps
inner join {{ ref('stg_raw__probes') }} as probes on steps.capture_id = probes.capture_id
left join base on steps.run_id = base.run_id and steps.url_key = base.url_key

with items as (
    select
        run_id,
        unit,
        bit_or(1 << (list_number - 1)) as pattern,
        min(host) as host,
        min(site) as site,
        max(bytes) as bytes
    from {{ ref('int_listed') }}
    where dropped_by is null
    group by run_id, unit, item
),

grouped as (
    select
        run_id,
        unit,
        pattern,
        bytes,
        unnest(['all', 'top-level domain', 'site', 'host']) as level,
        unnest(['', {{ top_level_domain('host') }}, site, host]) as name
    from items
)

select
    run_id,
    level,
    name,
    pattern,
    count(*) as items,
    count(bytes) as sized_items,
    coalesce(sum(bytes), 0)::double as bytes,
    coalesce(sum(pow(bytes::hugeint, 2)::hugeint), 0)::double as squared_bytes
from grouped
where level in ('all', 'top-level domain') or unit = 'url' or (unit = 'host' and level = 'site')
group by run_id, level, name, pattern
-- A smaller group can show nothing, and there may be millions of them.
qualify level = 'all' or sum(count(*)) over (partition by run_id, level, name) >= 10

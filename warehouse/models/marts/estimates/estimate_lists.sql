with lists as (
    select
        run_id,
        unnest(json_extract(options, '$.lists[*]')) as described,
        generate_subscripts(json_extract(options, '$.lists[*]'), 1) as list_number
    from {{ ref('stg_raw__runs') }}
    where kind = 'estimate' and ending = 'finished'
),

counted as (
    select
        run_id,
        list_number,
        count(*) as entries,
        count(*) filter (where dropped_by = 'within') as dropped_by_within,
        count(*) filter (where dropped_by = 'lycos') as dropped_by_lycos,
        count(distinct item) filter (where dropped_by is null) as items
    from {{ ref('int_listed') }}
    group by run_id, list_number
)

select
    lists.run_id,
    lists.list_number::integer as list_number,
    lists.described ->> 'name' as list,
    (lists.described ->> 'is_uniform')::boolean as is_uniform,
    (lists.described ->> 'unusable_lines')::bigint as unusable_lines,
    counted.entries,
    counted.dropped_by_within,
    counted.dropped_by_lycos,
    counted.items,
    coalesce(alone.items, 0) as items_alone,
    counted.items / totals.estimate as coverage,
    counted.items / totals.high as coverage_low,
    counted.items / totals.low as coverage_high
from lists
inner join counted on lists.run_id = counted.run_id and lists.list_number = counted.list_number
left join {{ ref('int_list_overlaps') }} as alone
    on lists.run_id = alone.run_id and alone.level = 'all' and alone.pattern = pow(2, lists.list_number - 1)
left join {{ ref('estimates') }} as totals on lists.run_id = totals.run_id and totals.position = 1

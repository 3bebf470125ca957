{{ config(materialized='view') }}

with steps as (
    select
        source_key_id as source,
        end_key_id as target,
        1 as clicks
    from {{ ref('int_link_ends') }}
    where period_number = {{ latest_period() }}
    union all
    select
        source_key_id as source,
        end_key_id as target,
        1 as clicks
    from {{ ref('int_relation_ends') }}
    where period_number = {{ latest_period() }}
    union all
    select
        key_id as source,
        coalesce(redirect_key_id, refresh_key_id) as target,
        0 as clicks
    from {{ ref('int_states') }}
    where period_number = {{ latest_period() }} and coalesce(redirect_key_id, refresh_key_id) is not null
    union all
    select
        key_id as source,
        counted_key_id as target,
        0 as clicks
    from {{ ref('int_page_counts') }}
    where period_number = {{ latest_period() }} and uncounted_reason = 'copy'
    union all
    -- Ids start at 1, so 0 can stand for all the seeds at once.
    select
        0 as source,
        key_id as target,
        0 as clicks
    from {{ ref('int_seed_ends') }}
)

select
    source,
    target,
    min(clicks)::tinyint as clicks
from steps
-- Most URLs were never checked. They are no pages, and lead to none.
where
    target in (
        select states.key_id from {{ ref('int_states') }} as states
        where states.period_number = {{ latest_period() }}
    )
group by source, target

{{ config(materialized='view') }}

with pages as not materialized (
    select
        captures.capture_number,
        captures.capture_id,
        captures.part,
        captures.part_row,
        captures.has_borrowed_links,
        captures.fetched_at,
        captures.round is null as is_archived
    from {{ ref('int_captures') }} as captures
    semi join {{ ref('int_states') }} as states
        on captures.capture_number = states.deciding_capture and states.period_number = {{ latest_period() }}
    where captures.is_page and not captures.is_metadata_only
),

listed as (
    select
        pages.capture_number,
        pages.fetched_at,
        pages.is_archived,
        landed.resources
    from {{ ref('stg_raw__capture_contents') }} as landed
    inner join pages on landed.part = pages.part and landed.part_row = pages.part_row
    where not pages.has_borrowed_links
    union all
    select
        pages.capture_number,
        pages.fetched_at,
        pages.is_archived,
        borrowed.resources
    from {{ ref('int_borrowed_links') }} as borrowed
    inner join pages on borrowed.capture_id = pages.capture_id
)

select
    * exclude (resources),
    unnest(resources, recursive := true)  -- noqa: AL03
from listed

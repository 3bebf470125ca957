-- A wall is no page, and leads nowhere.
with captures as not materialized (
    select
        landed.* replace (
            if(walls.capture_id is null, landed.outcome, 'wall') as outcome,
            landed.is_page and walls.capture_id is null as is_page,
            landed.is_settled and walls.capture_id is null as is_settled,
            if(walls.capture_id is null, landed.redirect_to, null) as redirect_to,
            if(walls.capture_id is null, landed.refresh_to, null) as refresh_to
        )
    from {{ ref('stg_raw__captures') }} as landed
    left join {{ ref('int_walls') }} as walls on landed.capture_id = walls.capture_id
),

runs as ( -- noqa: ST03
    select * from {{ ref('int_page_runs') }}
),

rounds as (
    select * from round_ends('runs')
),

originals as (
    select * from {{ ref('int_originals') }}
),

-- A revisit is its original's content, under its own URL and date. `part` and `part_row` locate the content.
resolved as not materialized (
    select
        contents.* replace (
            own.capture_id as capture_id,
            own.run_id as run_id,
            own.round as round,
            own.url as url,
            own.url_key as url_key,
            own.fetched_at as fetched_at,
            own.address as address,
            own.depth as depth,
            own.seconds as seconds,
            own.archive_file as archive_file,
            own.archive_offset as archive_offset,
            own.record_id as record_id,
            true as is_revisit,
            coalesce(own.status, contents.status) as status,
            coalesce(own.server, contents.server) as server,
            if(originals.is_page_from_elsewhere, borrowed.refresh_to, contents.refresh_to) as refresh_to,
            if(originals.is_page_from_elsewhere, borrowed.onward_key, contents.onward_key) as onward_key,
            coalesce({{ count_of_valid('borrowed.links') }}, contents.links) as links
        ),
        borrowed.capture_id is not null as has_borrowed_links
    from originals
    inner join captures as own on originals.capture_id = own.capture_id
    inner join captures as contents on originals.original_id = contents.capture_id
    left join {{ ref('int_borrowed_links') }} as borrowed on originals.capture_id = borrowed.capture_id
    union all by name
    select
        captures.*,
        false as has_borrowed_links
    from captures
    anti join originals on captures.capture_id = originals.capture_id
),

periods as (
    select * from {{ ref('int_periods') }}
    where period is not null
),

described as not materialized (
    select
        * exclude (refers_to_id, refers_to_url, refers_to_at, etag, last_modified),
        is_indexed or outcome = 'unresolved_revisit' as is_metadata_only
    from resolved
),

-- Apart from the other columns, which would take most of the time of the sort.
numbered as (
    select
        described.capture_id,
        -- Archives date to the second. Within one, a page comes after the redirect that led back to it.
        (row_number() over (
            order by
                least(described.fetched_at, rounds.ends_by), described.round, described.fetched_at,
                not described.is_metadata_only, described.is_page, described.capture_id
        ))::integer as capture_number
    from described
    left join rounds on described.round = rounds.round
)

select
    described.*,
    periods.period_number,
    numbered.capture_number
from described
inner join numbered on described.capture_id = numbered.capture_id
left join periods on coalesce('round ' || described.round, period_of(described.fetched_at)) = periods.period

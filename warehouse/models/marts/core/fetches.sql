with captures as (
    select * from {{ ref('int_captures') }}
    union all by name
    select * from {{ ref('stg_raw__probes') }}
)

select
    captures.capture_id,
    -- An archive's query may hold the user's key to it.
    if(captures.kind = 'timemap', split_part(captures.url, '?', 1), captures.url) as url,
    captures.run_id,
    periods.period,
    captures.kind,
    captures.fetched_at,
    captures.is_requested,
    captures.outcome,
    captures.detail,
    captures.status,
    captures.redirect_to,
    captures.media_type,
    {{ served_type('captures') }} as served_type,
    captures.detected_type,
    captures.pronom_id,
    captures.format_name,
    captures.format_version,
    captures.bytes,
    captures.seconds::double as seconds,
    captures.address,
    captures.server,
    captures.is_indexed,
    captures.is_revisit,
    versions.version_id,
    captures.archive_file,
    captures.archive_offset,
    captures.record_id,
    captures.payload_digest as digest
from captures
left join {{ ref('int_periods') }} as periods on captures.period_number = periods.period_number
left join {{ ref('int_versions') }} as versions on captures.capture_number = versions.capture_number

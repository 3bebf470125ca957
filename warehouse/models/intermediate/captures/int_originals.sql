-- A revisit of an error lacks nothing, and one of a redirect at most its target.
with revisits as (
    select
        *,
        outcome = 'unresolved_revisit' as may_be_success
    from {{ ref('stg_raw__captures') }}
    where is_revisit and (may_be_success or (outcome = 'redirect' and redirect_to is null))
),

originals as (
    select
        *,
        -- One with content before one from an index; then any, but the same one in every build.
        (is_indexed, not is_page, is_truncated, fetched_at, capture_id) as preference,
        coalesce(status, 200) between 200 and 299 as is_success
    from {{ ref('stg_raw__captures') }}
    where
        is_requested and outcome != 'not_modified' and exists (select 1 from revisits)
        and capture_id not in (select revisits.capture_id from revisits)
),

by_digest as (
    select
        payload_digest,
        kind,
        url,
        arg_min(capture_id, preference) as capture_id
    from originals
    where is_success and payload_digest is not null
    group by grouping sets ((payload_digest, kind), (payload_digest, kind, url))
),

successes as (
    select * from originals
    where is_success and not is_indexed and status is not null
),

-- A revisit without a status may repeat a redirect or an error: the last one before it, or else the first after.
failures as (
    select
        payload_digest,
        url,
        fetched_at,
        capture_id
    from originals
    where not is_success
    union all
    select
        payload_digest,
        url,
        '-infinity'::timestamp as fetched_at,
        arg_min(capture_id, preference) as capture_id
    from originals
    where not is_success
    group by payload_digest, url
),

failed_again as (
    select
        revisits.capture_id,
        failures.capture_id as original_id
    from revisits
    asof join failures using (payload_digest, url, fetched_at)
    where revisits.status is null or not revisits.may_be_success
),

candidates as (
    select
        revisits.capture_id,
        originals.capture_id as original_id,
        1 as way
    from revisits
    inner join originals on revisits.refers_to_id = originals.record_id
    union all
    select
        revisits.capture_id,
        originals.capture_id as original_id,
        2 as way
    from revisits
    inner join originals
        on
            coalesce(revisits.refers_to_url, revisits.url) = originals.url
            and date_trunc('second', revisits.refers_to_at) = date_trunc('second', originals.fetched_at)
    union all
    select
        revisits.capture_id,
        by_digest.capture_id as original_id,
        3 as way
    from revisits
    inner join by_digest using (payload_digest, kind, url)
    union all
    select
        revisits.capture_id,
        by_digest.capture_id as original_id,
        4 as way
    from revisits
    inner join by_digest using (payload_digest, kind)
    anti join failed_again on revisits.capture_id = failed_again.capture_id
    -- Redirects, errors and files of all kinds are empty, so the digest of nothing tells nothing.
    where by_digest.url is null and payload_digest != '3I42H3S6NNFQ2MSVX7XZKYAYSCX5QBYJ'
    union all
    -- A bare 304 vouches for the copy before it, unless that copy has another ETag.
    select
        revisits.capture_id,
        successes.capture_id as original_id,
        5 as way
    from revisits
    asof join successes on revisits.url = successes.url and revisits.fetched_at >= successes.fetched_at
    where
        coalesce(revisits.payload_digest, revisits.refers_to_id, revisits.refers_to_at::varchar) is null
        and coalesce(revisits.etag = successes.etag, true)
    union all
    select
        capture_id,
        original_id,
        6 as way
    from failed_again
)

select
    candidates.capture_id,
    candidates.original_id,
    revisits.url,
    originals.is_page and not originals.is_indexed and originals.url != revisits.url as is_page_from_elsewhere
from candidates
inner join revisits on candidates.capture_id = revisits.capture_id
inner join originals on candidates.original_id = originals.capture_id
where
    -- Without the body, a WAT's links cannot be read again for another URL.
    (originals.derivation is null or originals.url = revisits.url)
    and revisits.kind = originals.kind
    and if(originals.is_success, revisits.may_be_success, coalesce(revisits.status = originals.status, true))
qualify row_number() over (
    partition by candidates.capture_id order by originals.is_indexed, candidates.way, originals.preference
) = 1

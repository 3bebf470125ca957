with seen as (
    select
        answers.capture_number,
        answers.key_id,
        answers.fetched_at,
        answers.is_page and not answers.is_metadata_only as is_held,
        answers.outcome,
        coalesce(captures.text_hash, captures.title, '') as content
    from {{ ref('int_answers') }} as answers
    inner join {{ ref('int_captures') }} as captures on answers.capture_number = captures.capture_number
    where answers.is_decisive or answers.outcome = 'not_modified'
),

numbered as (
    select
        * exclude (content),
        if(is_held, min(capture_number) over (partition by key_id, is_held, content), null) as version_id
    from seen
),

decisive as (
    select * from numbered
    where outcome != 'not_modified'
),

unmodified as (
    select * from numbered
    where outcome = 'not_modified'
)

select
    capture_number,
    key_id,
    fetched_at,
    is_held,
    version_id
from numbered
where is_held
union all
select
    unmodified.capture_number,
    unmodified.key_id,
    unmodified.fetched_at,
    unmodified.is_held,
    earlier.version_id
from unmodified
asof join decisive as earlier
    on unmodified.key_id = earlier.key_id and unmodified.capture_number > earlier.capture_number
where earlier.is_held

{{ config(materialized='view') }}

with answers as (
    select * from {{ ref('int_rot_answers') }}
),

new_pages as (
    select
        landed.capture_id,
        struct_pack(
            probes.title,
            landed.text,
            landed.body,
            probes.media_type,
            probes.charset,
            probes.scripts,
            probes.is_truncated
        ) as page
    from {{ ref('stg_raw__probe_contents') }} as landed
    inner join {{ ref('stg_raw__probes') }} as probes on landed.capture_id = probes.capture_id
    where probes.is_page and landed.part = probes.part
),

siblings as (
    select
        capture_id,
        struct_pack(title := struct_extract(page, 'title'), text := struct_extract(page, 'text')) as page
    from new_pages
    where capture_id in (select answers.sibling_id from answers)
),

old_pages as (
    select
        capture_number,
        struct_pack(text, body, media_type, charset) as page
    from {{ ref('int_contents') }}
    where capture_number in (select answers.old_capture from answers)
)

select
    answers.check_number,
    answers.url,
    answers.final_url,
    answers.sibling_url,
    answers.old_ssdeep,
    new_pages.page as new_page,
    siblings.page as sibling_page,
    old_pages.page as old_page
from answers
left join new_pages on answers.probe_id = new_pages.capture_id
left join siblings on answers.sibling_id = siblings.capture_id
left join old_pages on answers.old_capture = old_pages.capture_number

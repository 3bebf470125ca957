with rounds as (
    select distinct
        round_id,
        panel,
        round
    from {{ ref('int_rot_answers') }}
)

select distinct
    rounds.panel,
    rounds.round,
    holdings.url,
    holdings.archive,
    if(holdings.is_known, len(holdings.copies), null) as copies,
    list_min(list_transform(holdings.copies, lambda one: struct_extract(one, 'captured_at')))::timestamp
        as first_copy_at,
    list_max(list_transform(holdings.copies, lambda one: struct_extract(one, 'captured_at')))::timestamp
        as last_copy_at
from {{ ref('stg_raw__holdings') }} as holdings
inner join rounds on holdings.round_id = rounds.round_id

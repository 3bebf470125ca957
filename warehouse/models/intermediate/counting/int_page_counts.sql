with members as (
    select
        copies.*,
        pages.url,
        pages.scheme,
        pages.canonical_url,
        pages.is_read
    from {{ ref('int_copy_groups') }} as copies
    inner join {{ ref('int_pages') }} as pages
        on copies.period_number = pages.period_number and copies.key_id = pages.key_id
),

declared as (
    select
        group_number,
        canonical_url as url,
        count(*) as times
    from members
    group by group_number, canonical_url
),

chosen as (
    select
        members.period_number,
        members.key_id,
        first_value(members.key_id) over (
            partition by members.group_number
            order by
                not members.is_read, -coalesce(declared.times, 0), members.scheme != 'https',
                contains(members.url, '?'), length(members.url), members.url
        ) as counted_key_id
    from members
    left join declared on members.group_number = declared.group_number and members.url = declared.url
)

select
    roles.period_number,
    roles.key_id,
    if(chosen.counted_key_id != roles.key_id, 'copy', roles.uncounted_reason) as uncounted_reason,
    if(roles.uncounted_reason is null, coalesce(chosen.counted_key_id, roles.key_id), null) as counted_key_id,
    roles.uncounted_reason is null and coalesce(chosen.counted_key_id = roles.key_id, true) as is_counted
from {{ ref('int_page_roles') }} as roles
left join chosen on roles.period_number = chosen.period_number and roles.key_id = chosen.key_id

with trapped as (
    select
        pages.*,
        urls.key_id
    from {{ ref('int_trapped_pages') }} as pages
    inner join {{ ref('int_urls') }} as urls on pages.url = urls.url
),

-- The real pages of a listing that never ends are those that alone lead to some page outside it.
ways as (
    select min(trapped.key_id) as key_id
    from {{ ref('int_link_ends') }} as links
    inner join trapped on links.source_key_id = trapped.key_id
    semi join {{ ref('int_pages') }} as pages on links.end_key_id = pages.key_id
    where links.end_key_id not in (select inside.key_id from trapped as inside)
    group by links.end_key_id
    having count(distinct trapped.key_id) = 1
),

vouched as (
    select key_id from {{ ref('int_links_counted') }}
    where relation = 'mapped'
    union
    select end_key_id from {{ ref('int_seed_ends') }}
    union
    select key_id from ways
)

select distinct trapped.key_id
from trapped
anti join vouched on trapped.key_id = vouched.key_id
where not trapped.has_own_text

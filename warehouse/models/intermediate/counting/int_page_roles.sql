with seeds as (
    select distinct
        period_number,
        end_key_id
    from {{ ref('int_seed_ends') }}
),

pages as not materialized (
    select
        pages.*,
        seeds.end_key_id is not null as is_seed_end
    from {{ ref('int_pages') }} as pages
    left join seeds on pages.period_number = seeds.period_number and pages.key_id = seeds.end_key_id
),

-- `noindex` singles a page out only if the home page does without it.
homes as (
    select
        period_number,
        site,
        host,
        not arg_min(is_noindex, (path != '/', not is_seed_end, length(url), url)) as is_indexable
    from pages
    where is_read
    group by period_number, site, host
),

mapped as (
    select distinct key_id from {{ ref('int_links_counted') }}
    where relation = 'mapped'
)

select
    pages.period_number,
    pages.key_id,
    case
        when fillings.key_id is not null then 'trap'
        when pages.is_soft_404 then 'soft_404'
        when pages.is_seed_end or mapped.key_id is not null then null
        when is_action(pages.url) or is_machinery(pages.url) then 'utility'
        when pages.is_noindex and homes.is_indexable and (pages.has_password_field or hints_at_machinery(pages.url))
            then 'utility'
    end as uncounted_reason,
    spelling_key(coalesce(pages.url_key, pages.url)) as spelling,
    case when pages.canonical_url != pages.url then spelling_key(pages.canonical_url) end as canonical_spelling
from pages
left join homes on pages.period_number = homes.period_number and pages.site = homes.site and pages.host = homes.host
left join mapped on pages.key_id = mapped.key_id
left join {{ ref('int_trap_fillings') }} as fillings on pages.key_id = fillings.key_id

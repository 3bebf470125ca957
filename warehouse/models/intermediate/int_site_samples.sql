with pages as (
    select * from {{ ref('pages') }}
),

-- The more sites, the fewer pages of each, so that the sample stays near 200,000 pages.
quota as (
    select least(40, greatest(3, 200000 // greatest(count(*), 1))) as pages
    from {{ ref('int_site_nodes') }}
    where is_read
),

-- The front page comes first; a hash spreads the rest over the site.
chosen as (
    select
        url,
        row_number() over (partition by site order by is_front desc, md5_number(url)) as place
    from (
        select
            site,
            url,
            url = arg_min(url, (length(url), url)) over (partition by site) as is_front
        from pages
        where words > 0
    ) as readable
    qualify place <= (select quota.pages from quota)
),

-- The middle of a page is the part least likely to be its menus.
excerpts as (
    select
        pages.site,
        chosen.place,
        left(coalesce(pages.title, ''), 120) as title,
        substr(coalesce(pages.text, ''), greatest(1, coalesce(length(pages.text), 0) // 2 - 250), 500) as excerpt
    from pages
    inner join chosen on pages.url = chosen.url
),

texts as (
    select
        site,
        arg_min(title, place) as title,
        string_agg(title || ' ' || excerpt, ' ' order by place) as text
    from excerpts
    group by site
),

given as (
    select
        site,
        list(distinct value) as subjects
    from {{ ref('site_labels') }}
    where lower(label) = 'subject'
    group by site
)

select
    nodes.id,
    nodes.site,
    given.subjects as given_subjects,
    texts.title,
    texts.text
from {{ ref('int_site_nodes') }} as nodes
left join texts on nodes.site = texts.site
left join given on nodes.site = given.site

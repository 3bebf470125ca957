with leads as (
    select
        run_id,
        url as found_on,
        site,
        unnest(scripted_urls) as url
    from {{ ref('stg_raw__sampled_pages') }}
),

found as (
    select
        leads.*,
        probes.title,
        probes.words
    from leads
    inner join {{ ref('stg_raw__probes') }} as probes on leads.run_id = probes.run_id and leads.url = probes.url
    anti join {{ ref('int_walls') }} as walls on probes.capture_id = walls.capture_id
    where
        probes.is_page and not probes.is_shell and not is_machinery(probes.url)
        and not coalesce(tells_bad_news(probes.title), false)
)

-- Pages with one title and as many words may be copies, so only one counts, and none if the census has such a page.
select found.* from found
anti join {{ ref('int_pages') }} as held on found.url = held.url
anti join {{ ref('int_pages') }} as alike on found.words = alike.words and found.title is not distinct from alike.title
qualify row_number() over (partition by found.run_id, found.title, found.words order by found.url, found.found_on) = 1

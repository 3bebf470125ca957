{% set kinds = ['image', 'script', 'style', 'font', 'media', 'frame', 'data'] %}

with resources as (
    select
        *,
        -- A redirect or a dead resource weighs nothing. A request that would have sent something is no load.
        bytes is null and verdict not in ('redirect', 'dead') and outcome != 'not_requestable' as is_unweighed
    from {{ ref('sampled_resources') }}
),

loaded as (
    select
        run_id,
        page_url,
        {% for kind in kinds %}
            sum(bytes) filter (where kind = '{{ kind }}') as {{ kind }}_bytes,
        {% endfor %}
        sum(bytes) as bytes,
        count(*) as requests,
        count(distinct third_party) as third_parties,
        count(*) filter (where is_unweighed) as unweighed,
        count(*) filter (where is_unweighed and kind in ('script', 'data')) as unrun
    from resources
    group by run_id, page_url
),

pages as (
    select
        sampled.*,
        if(walls.capture_id is null, probes.outcome, 'wall') as outcome,
        probes.status,
        probes.bytes as html_bytes,
        probes.words,
        sampled.scripted_words is not null and walls.capture_id is null as is_measured
    from {{ ref('stg_raw__sampled_pages') }} as sampled
    inner join {{ ref('stg_raw__probes') }} as probes on sampled.capture_id = probes.capture_id
    left join {{ ref('int_walls') }} as walls on sampled.capture_id = walls.capture_id
)

select
    pages.run_id,
    pages.position,
    pages.url,
    pages.site,
    pages.site_pages,
    pages.is_measured,
    pages.outcome,
    pages.status,
    pages.fault,
    if(pages.is_measured, pages.html_bytes, null) as html_bytes,
    {% for kind in kinds %}
        if(pages.is_measured, coalesce(loaded.{{ kind }}_bytes, 0), null)::bigint as {{ kind }}_bytes,
    {% endfor %}
    if(pages.is_measured, pages.html_bytes + coalesce(loaded.bytes, 0), null)::bigint as bytes,
    {% for name in ['requests', 'third_parties', 'unweighed', 'unrun'] %}
        if(pages.is_measured, coalesce(loaded.{{ name }}, 0), null) as {{ name }},
    {% endfor %}
    if(pages.is_measured, pages.words, null) as served_words,
    if(pages.is_measured, pages.scripted_words, null) as scripted_words,
    if(pages.is_measured, len(pages.scripted_urls), null) as scripted_links
from pages
left join loaded on pages.run_id = loaded.run_id and pages.url = loaded.page_url

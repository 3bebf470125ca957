with loaded as (
    select
        page_url,
        count(*) as resources,
        count(*) filter (where is_third_party) as third_party_resources,
        count(*) filter (where verdict = 'dead') as broken,
        count(*) filter (where outcome = 'not_in_archive') as missed,
        count(*) filter (where bytes is null and verdict is distinct from 'dead') as unweighed,
        -- A frame in scope is asked for as a page, which a limit on pages may prevent.
        count(*) filter (where outcome is not null or kind = 'frame') as asked,
        {% for kind in resource_kinds() %}
            sum(bytes) filter (where kind = '{{ kind }}') as {{ kind }}_bytes,
        {% endfor %}
        sum(bytes) as bytes
    from {{ ref('resources') }}
    where is_loaded
    group by page_url
),

-- Unless resources were sought, only the pages that have none would have a weight.
live as (
    select count(*) > 0 as is_sought from {{ ref('int_page_runs') }}
    where round is not null and (options ->> 'assets') = 'true'
),

archive as (
    select count(bytes) > 0 as is_sought from {{ ref('int_resource_answers') }}
    where is_archived
),

pages as (
    select
        pages.url,
        pages.site,
        pages.is_counted,
        pages.is_in_scope,
        if(pages.is_truncated, null, pages.bytes) as html_bytes,
        loaded.*,
        html_bytes is not null and if(
            pages.round is null,
            archive.is_sought and coalesce(loaded.unweighed < loaded.resources, true),
            live.is_sought and coalesce(loaded.asked = loaded.resources, true)
        ) as is_weighed,
        pages.round is null as is_archived
    from {{ ref('int_judged_pages') }} as pages
    cross join live
    cross join archive
    left join loaded on pages.url = loaded.page_url
    where pages.period_number = {{ latest_period() }} and pages.is_html and pages.is_read
)

select
    url,
    site,
    is_in_scope,
    is_counted,
    coalesce(resources, 0) as resources,
    coalesce(third_party_resources, 0) as third_party_resources,
    if(is_weighed, coalesce(broken, 0), null) as broken,
    if(is_archived, coalesce(missed, 0), null) as missed,
    coalesce(unweighed, 0) as unweighed,
    html_bytes,
    {% for kind in resource_kinds() %}
        if(is_weighed, coalesce({{ kind }}_bytes, 0), null)::bigint as {{ kind }}_bytes,
    {% endfor %}
    if(is_weighed, html_bytes + coalesce(bytes, 0), null)::bigint as bytes
from pages

{% set rows = [('html', 'html_bytes', 'null')] %}
{% for kind in resource_kinds() %}
    {% do rows.append((kind, kind ~ '_bytes', 1000000 if kind == 'image' else 'null')) %}
{% endfor %}
{% do rows.append(('html_style_script', 'html_bytes + style_bytes + script_bytes', 1000000)) %}
{% do rows.append(('all', 'bytes', 2000000)) %}

with pages as (
    select * from {{ ref('page_weights') }}
    where is_counted and is_in_scope
),

totals as (
    select
        count(bytes) as pages,
        count(*) as denominator,
        count(bytes) filter (where unweighed > 0) as partly_weighed_pages,
        sum(bytes) as bytes
    from pages
),

kinds as (
    {% for kind, bytes, published in rows %}
        select
            {{ loop.index }} as position,
            '{{ kind }}' as kind,
            {{ published }}::bigint as published_bytes,
            sum({{ bytes }}) as bytes,
            median({{ bytes }}) as median_bytes
        from pages
        where bytes is not null
        {{ 'union all' if not loop.last }}
    {% endfor %}
)

select
    kinds.position,
    kinds.kind,
    kinds.kind in ('html_style_script', 'all') as is_sum,
    kinds.bytes / totals.pages as mean_bytes,
    kinds.median_bytes,
    kinds.bytes / nullif(totals.bytes, 0) as share,
    totals.pages,
    totals.partly_weighed_pages,
    totals.denominator,
    kinds.published_bytes
from kinds
cross join totals

{# How a column of `relation` falls into the bins of one scale. Empty bins are kept; NULLs are not counted. #}
{% macro histogram(relation, column, scale) -%}
    select
        bins.bin,
        bins.low::bigint as low,
        bins.high::bigint as high,
        {{ shares('count(counted.' ~ column ~ ')') }}
    from {{ ref('bins') }} as bins
    left join {{ relation }} as counted
        on counted.{{ column }} between bins.low and coalesce(bins.high, 1e18::bigint)
    where bins.scale = '{{ scale }}'
    group by bins.bin, bins.low, bins.high
{%- endmacro %}

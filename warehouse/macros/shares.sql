{# The columns that every question's model ends with. Use it under a `group by`. #}
{% macro shares(count='count(*)') -%}
    ({{ count }})::bigint as count,
    (sum({{ count }}) over ())::bigint as denominator,
    ({{ count }}) / nullif(sum({{ count }}) over (), 0) as share
{%- endmacro %}

{% macro latest_period() -%}
    (select max(periods.period_number) from {{ ref('int_periods') }} as periods)
{%- endmacro %}

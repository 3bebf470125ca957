{% macro latest_period() -%}
    (select max(periods.period_number) from {{ ref('int_periods') }} as periods)
{%- endmacro %}

{# Whether something that a round first saw, or that some years did, belongs to the state of `periods`. #}
{% macro is_within(first_round, year_bits, periods='periods') -%}
    (coalesce({{ first_round }} <= {{ periods }}.last_round, false) or ({{ year_bits }} & {{ periods }}.year_bits) != 0)
{%- endmacro %}

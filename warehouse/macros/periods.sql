{% macro latest_period() -%}
    (select max(periods.period_number) from {{ ref('int_periods') }} as periods)
{%- endmacro %}

{#
  Whether what a round first saw belongs to the state of `periods`. The latest state holds everything, so also what
  only archives know. For the imported periods before it, see `int_url_periods`.
#}
{% macro is_within(first_round) -%}
    coalesce({{ first_round }}, 2147483647) <= if(periods.is_latest, 2147483647, periods.last_round)
{%- endmacro %}

{# Pairs each period with the states that have its captures for their own: itself, and a latest state without a name. #}
{% macro own_periods() -%}
    select
        own.period_number as own_number,
        states.period_number
    from {{ ref('int_periods') }} as own
    inner join {{ ref('int_periods') }} as states
        on
            own.period_number = states.period_number
            or (states.period is null and (own.year is not null or own.last_round = states.last_round))
{%- endmacro %}

{# The rows' counts make up their denominator, and that is the total `to`, if one is named. #}
{% test adds_up(model, to=none, by='true') %}
    select {{ by }} as whole
    from {{ model }}
    group by whole
    having
        sum(count) != max(denominator)
        or min(denominator) != max(denominator)
        {% if to %}
            or sum(count) != (
                select amount from {{ ref('int_totals') }} where total = '{{ to }}' and period_number = {{ latest_period() }}
            )
        {% endif %}
{% endtest %}

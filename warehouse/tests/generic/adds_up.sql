{# The rows' counts make up their denominator, and that is the headline figure `to`, if one is named. #}
{% test adds_up(model, to=none, by='true') %}
    select {{ by }} as whole
    from {{ model }}
    group by whole
    having
        sum(count) != max(denominator)
        or min(denominator) != max(denominator)
        {% if to %}
            or sum(count) != (select value from {{ ref('statistics') }} where name = '{{ to }}')
        {% endif %}
{% endtest %}

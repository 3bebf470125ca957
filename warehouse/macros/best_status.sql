{# One status for several parts of a host or site: the most lively, in the latest period that checked any. #}
{% macro best_status(column='status') -%}
    arg_max_null(
        {{ column }},
        (
            checked_period,
            list_position(['unknown', 'dead', 'blocked', 'elsewhere', 'parked', 'archived', 'live'], status),
            host,
            checked_at,
            final_host
        )
    )
{%- endmacro %}

{# For a row of `pages`. One from an index, a WAT or a WET cannot say whether its body was whole. #}
{% macro has_body() -%}
    is_truncated is not null
{%- endmacro %}

{# The media type that the server declared, if it gave one. Where that was not landed, the type as read stands in. #}
{% macro served_type(captures) -%}
    nullif(coalesce({{ captures }}.served_type, {{ captures }}.media_type), '')
{%- endmacro %}

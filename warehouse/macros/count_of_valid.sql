{% macro count_of_valid(links) -%}
    len(list_filter({{ links }}, lambda link: struct_extract(link, 'kind') != 'invalid'))
{%- endmacro %}

{% macro count_of_valid(links) -%}
    len(list_filter({{ links }}, lambda link: struct_extract(link, 'kind') != 'invalid'))
{%- endmacro %}

{# Roughly the memory that a page's links take; never 0. #}
{% macro bytes_of_links(links) -%}
    (1 + coalesce(list_sum(list_transform({{ links }}, lambda link: 100 + 2 * strlen(link.url))), 0))::bigint
{%- endmacro %}

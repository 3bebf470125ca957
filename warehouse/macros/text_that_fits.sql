{# `text` and `is_text_cut`, within a limit of `int_size_limits`. #}
{% macro text_that_fits(name) -%}
    if(
        size_limit('{{ name }}') is null,
        text,
        left(text, size_limit('{{ name }}') * length(text) // greatest(strlen(text), 1))
    ) as text,
    if(size_limit('{{ name }}') is null, false, strlen(text) > size_limit('{{ name }}')) as is_text_cut
{%- endmacro %}

{# Looser than a URL, because lists spell one page in several ways. A key is compared, never fetched. #}
{% macro folded_host(url) -%}
    regexp_replace(
        rtrim(lower(regexp_extract({{ url }}, '^[^/]*//(\[[^\]]*\]|[^/?:]*)', 1)), '.'), '^www\.(.+\.)', '\1'
    )
{%- endmacro %}

{% macro counting_key(url) -%}
    regexp_extract({{ url }}, '^(ftp|gopher)://') || {{ folded_host(url) }} || regexp_replace(
        regexp_replace({{ url }}, '^[^/]*//(\[[^\]]*\]|[^/?:]*)', ''), '^([^?]*?)/+(\?|$)', '\1\2'
    )
{%- endmacro %}

{% macro top_level_domain(host) -%}
    coalesce(nullif(regexp_extract({{ host }}, '\.([a-z][a-z0-9-]*)$', 1), ''), 'none')
{%- endmacro %}

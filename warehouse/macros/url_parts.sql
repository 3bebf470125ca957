{# These run on every known URL. A pattern without groups matches two or three times as fast. #}
{% macro host_of(url) -%}
    nullif(rtrim(lower(split_part(
        regexp_extract({{ url }}, '^(?:https?|ftp|gopher)://(?:\[[^\]]*\]|[^/?:]*)'), '://', 2
    )), '.'), '')
{%- endmacro %}

{# Without the query. It means nothing for a URL that has no host. #}
{% macro path_of(url) -%}
    split_part(regexp_replace({{ url }}, '^[^/]*//[^/?]*', ''), '?', 1)
{%- endmacro %}

{# A host as `loose_key` spells it. #}
{% macro folded_host(url) -%}
    regexp_replace(
        rtrim(lower(regexp_extract({{ url }}, '^[^/]*//(\[[^\]]*\]|[^/?:]*)', 1)), '.'), '^www\.(.+\.)', '\1'
    )
{%- endmacro %}

{% macro top_level_domain(host) -%}
    coalesce(nullif(regexp_extract({{ host }}, '\.([a-z][a-z0-9-]*)$', 1), ''), 'none')
{%- endmacro %}

{# Whether it lies in one of the folders of its host that are in scope. #}
{% macro lies_within(url, prefixes) -%}
    coalesce(len(list_filter({{ prefixes }}, lambda folder: starts_with({{ path_of(url) }} || '/', folder))) > 0, false)
{%- endmacro %}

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

{# A path's first folder, if anything lies in it. #}
{% macro folder_of(path) -%}
    if(split_part({{ path }}, '/', 3) = '', '', split_part({{ path }}, '/', 2))
{%- endmacro %}

{# One of 256 numbers, shared by the rows of `int_urls` that have the same folder and extension, and a query or none. #}
{% macro form_of(urls) -%}
    md5_number_lower(
        concat_ws(' ', {{ folder_of(urls ~ '.path') }}, {{ urls }}.extension, contains({{ urls }}.url, '?'))
    ) % 256
{%- endmacro %}

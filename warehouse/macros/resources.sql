{# Crawlers differ in what they escape, such as `|`, so an archive is searched with escapes undone. #}
{% macro resource_key(url, is_archived) -%}
    if({{ is_archived }}, coalesce(try(url_decode({{ url }})), {{ url }}), {{ url }})
{%- endmacro %}

{# Whether a row of `int_resource_answers` is the one for a page or a style sheet that was captured at `moment`. #}
{% macro is_nearest(answers, is_archived, moment) -%}
    {{ answers }}.is_archived = {{ is_archived }}
    and {{ moment }} >= {{ answers }}.nearest_from and {{ moment }} < {{ answers }}.nearest_until
{%- endmacro %}

{% macro resource_kinds() %}
    {{ return(['image', 'script', 'style', 'font', 'media', 'frame', 'other']) }}
{% endmacro %}

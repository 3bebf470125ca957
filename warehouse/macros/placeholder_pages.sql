{# Whether a short home page only holds a place. The phrases are model-labelled. #}
{% macro offers_its_domain(title, text) -%}
    regexp_matches(
        lower(concat({{ title }}, ' ', {{ text }})),
        '(this|the) domain( name)?( \S+)? (is|may be|might be) (for sale|parked)|buy this domain'
        || '|this domain( name)? has expired|(page|domain) is parked free'
    )
{%- endmacro %}

{% macro is_default_page(title, text) -%}
    regexp_matches(
        lower(coalesce(nullif({{ title }}, ''), left({{ text }}, 200), '')),
        '^it works|^welcome to (nginx|openresty|tengine|centos|xampp|jboss|wildfly)|^iis( ?\d+| windows|$)'
        || '|^apache2? .*(default|test) page|^test page for the .*server|^http server test page|^apache tomcat/'
        || '|^(web server.s |domain )?default (web ?site )?page|^caddy works|^welcome page$'
    )
{%- endmacro %}

{# The site that `sites.csv` gives to each row of `urls` that it covers. Those rows have `key`, a host and a path. #}
{% macro overridden_sites(urls, key) -%}
    select
        covered.{{ key }},
        arg_max(overrides.site, overrides.precedence) as site
    from {{ urls }} as covered
    inner join {{ ref('int_site_overrides') }} as overrides
        on covered.host = overrides.host and starts_with(covered.path || '/', overrides.prefix)
    group by covered.{{ key }}
{%- endmacro %}

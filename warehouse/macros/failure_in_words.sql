{% macro failure_in_words(outcome, status) -%}
    case {{ outcome }}
        when 'error_status' then 'status ' || {{ status }}
        when 'invalid_url' then 'it is no valid URL'
        when 'no_such_host' then 'its host does not exist'
        when 'redirect_loop' then 'its redirects go round in a loop'
        when 'soft_404' then 'a page that says it is missing, with status 200'
        when 'tls_failure' then 'its certificate or TLS failed'
        when 'refused' then 'its server refused the connection'
        when 'dns_failure' then 'its name could not be looked up'
        when 'robots_unavailable' then 'its robots.txt could not be read'
        else replace({{ outcome }}, '_', ' ')
    end
{%- endmacro %}

{# To follow a failure in words. It is empty if the failure was at the URL itself. #}
{% macro by_way_of_a_redirect(url, final_url) -%}
    coalesce(', after a redirect to ' || nullif({{ final_url }}, {{ url }}), '')
{%- endmacro %}

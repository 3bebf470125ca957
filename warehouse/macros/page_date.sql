{# A page's own date, or else its Last-Modified header. A date after the fetch is a mistake, and a server that makes
   each page afresh gives the time of the fetch itself, which says nothing. #}
{% macro page_date() -%}
    {%- set header -%}
        try_strptime(last_modified, ['%a, %d %b %Y %H:%M:%S GMT', '%A, %d-%b-%y %H:%M:%S GMT'])
    {%- endset -%}
    case
        when modified_at::timestamp < fetched_at::timestamp + interval 1 day then modified_at::timestamp
        when {{ header }} between '1991-01-01' and fetched_at::timestamp - interval 5 minute then {{ header }}
    end
{%- endmacro %}

{#
  DuckDB holds 2,048 rows at a time, and cannot spill them. This gives the bytes to which each page's text, body or
  links must be cut, so that no such run of pages, as landed or by URL, takes more than `megabytes`. For all but
  censuses with hundreds of huge pages it gives none.
#}
{% macro size_that_fits(size, megabytes, among='is_page') %}
    {% set pages %}
        (select part, part_row, url, {{ size }} as size from {{ ref('stg_raw__captures') }} where {{ among }})
    {% endset %}
    {% set budget = megabytes * 1000000 %}
    {% if not execute or not run_query('select list_sum(max(size, 2048)) > ' ~ budget ~ ' from ' ~ pages)[0][0] %}
        {{ return(none) }}
    {% endif %}
    {% set query %}
        with placed as (
            select
                size,
                row_number() over (order by part, part_row) // 2048 as landed_run,
                row_number() over (order by url) // 2048 as url_run
            from {{ pages }}
        ),

        runs as (
            select most, max(size) > most as is_cut, sum(least(size, most)) as total
            from placed, (select (2 ** power)::bigint as most from range(15, 28) as powers (power))
            group by grouping sets ((most, landed_run), (most, url_run))
        )

        select if(bool_or(is_cut), most, null) from runs
        group by most
        having max(total) <= {{ budget }}
        order by most desc
        limit 1
    {% endset %}
    {{ return(run_query(query)[0][0]) }}
{% endmacro %}

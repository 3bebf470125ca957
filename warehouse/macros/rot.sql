{# What a fault in our own network can look like. #}
{% macro network_outcomes() -%}
    'no_such_host', 'dns_failure', 'refused', 'unreachable', 'timeout', 'proxy_failure', 'own_outage'
{%- endmacro %}

{# A share, and Wilson's 95% interval for it out of so many trials. #}
{% macro share_with_interval(name, share, trials) -%}
    {%- set z = 1.959963984540054 -%}
    {%- set centre = '(' ~ name ~ '_share * ' ~ trials ~ ' + ' ~ z * z / 2 ~ ')' -%}
    {%- set reach = z ~ ' * sqrt(' ~ trials ~ ' * ' ~ name ~ '_share * (1 - ' ~ name ~ '_share) + ' ~ z * z / 4 ~ ')' -%}
    ({{ share }})::double as {{ name }}_share,
    if({{ name }}_share = 0, 0, ({{ centre }} - {{ reach }}) / ({{ trials }} + {{ z * z }})) as {{ name }}_low,
    if({{ name }}_share = 1, 1, ({{ centre }} + {{ reach }}) / ({{ trials }} + {{ z * z }})) as {{ name }}_high
{%- endmacro %}

{# The rows of `rot_checks`, each with the counts of its site within its group. #}
{% macro checks_by_site(group) -%}
    select
        *,
        case verdict when 'dead' then true when 'alive' then false end as is_dead,
        is_dead or not is_recognisable as is_lost,
        {% for name in ('dead', 'lost') -%}
            count(is_{{ name }}) over of_site as site_{{ name }}_trials,
            count(*) filter (where is_{{ name }}) over of_site as site_{{ name }}{{ ',' if not loop.last }}
        {% endfor -%}
    from {{ ref('rot_checks') }}
    window of_site as (partition by {{ group }}, site)
{%- endmacro %}

{# Student's t at 97.5%, to within 0.2%: exact for one or two degrees of freedom, then by Fisher's expansion. #}
{% macro t_quantile(df) -%}
    case {{ df }}
        when 1 then 12.7062 when 2 then 4.3027
        else
            1.959964 + 2.37227 / {{ df }} + 2.82250 / {{ df }} ** 2 + 2.55585 / {{ df }} ** 3
            + 1.58953 / {{ df }} ** 4
    end
{%- endmacro %}

{#
  What one check is worth, from 0 to 1, given that the pages of a site die together: Korn and Graubard's effective
  sample size, over the real one. If all checks had one fate, sites cannot be compared and Kish's count of them is
  taken. The checks of a single site count in full, and speak for it alone.
#}
{% macro worth_of_a_check(name) -%}
    {%- set judged = ' filter (where is_' ~ name ~ ' is not null)' -%}
    {%- set hit = ' filter (where is_' ~ name ~ ')' -%}
    {%- set n = 'count(is_' ~ name ~ ')' -%}
    {%- set share = 'avg(is_' ~ name ~ '::int)' -%}
    {%- set sites = 'count(distinct site)' ~ judged -%}
    {%- set squared_sizes = 'sum(site_' ~ name ~ '_trials)' ~ judged -%}
    case
        when {{ sites }} < 2 then 1
        when {{ share }} in (0, 1) then {{ n }} / {{ squared_sizes }}
        else least(
            1,
            {{ n }} * {{ share }} * (1 - {{ share }}) * (1 - 1 / {{ sites }})
            * (1.959964 / {{ t_quantile('(' ~ sites ~ ' - 1)') }}) ** 2
            {# The sum, over sites, of the square of how far each is from the common share. #}
            / greatest(
                1e-9,
                sum(site_{{ name }}){{ hit }} - 2 * {{ share }} * sum(site_{{ name }}_trials){{ hit }}
                + {{ share }} ** 2 * {{ squared_sizes }}
            )
        )
    end
{%- endmacro %}

{# The counts and rates of a group of rows of `checks_by_site`. #}
{% macro rot_counts() -%}
    avg(age_years) as age_years,
    count(*) as checks,
    {% for outcome in ('ok', 'moved', 'missing', 'error', 'gone') -%}
        count(*) filter (where outcome = '{{ outcome | upper }}') as {{ outcome }},
    {% endfor -%}
    count(*) - count(outcome) as not_asked,
    {% for verdict in ('alive', 'dead', 'blocked', 'unknown') -%}
        count(*) filter (where verdict = '{{ verdict }}') as "{{ verdict }}",
    {% endfor -%}
    count(*) filter (where is_soft_404) as soft_404s,
    {% for drift in ('identical', 'similar', 'unrecognisable') -%}
        count(*) filter (where drift = '{{ drift }}') as drift_{{ drift }},
    {% endfor -%}
    count(found_at) as found_elsewhere,
    count(is_recognisable) as compared,
    count(*) filter (where not is_recognisable) as changed_beyond_recognition,
    blocked / checks as blocked_share,
    "unknown" / checks as unknown_share,
    count(distinct site) as sites,
    ((alive + dead) * {{ worth_of_a_check('dead') }})::double as effective_checks,
    {{ share_with_interval('dead', 'dead / nullif(alive + dead, 0)', 'effective_checks') }},
    {# Living pages that could not be compared are taken to have drifted as the others did. #}
    {{ share_with_interval(
        'lost',
        'if(alive = 0, dead_share, least(1, dead_share + (1 - dead_share) * changed_beyond_recognition / compared))
            * if(alive > 0 and compared = 0, null, 1)',
        '(if(alive = 0, dead, (alive + dead) * compared / alive) * ' ~ worth_of_a_check('lost') ~ ')'
    ) }}
{%- endmacro %}

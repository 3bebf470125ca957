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

{# The counts and rates of a group of rows of `rot_checks`. #}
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
    {{ share_with_interval('dead', 'dead / nullif(alive + dead, 0)', '(alive + dead)') }},
    {# Living pages that could not be compared are taken to have drifted as the others did. #}
    {{ share_with_interval(
        'lost',
        'if(alive = 0, dead_share, least(1, dead_share + (1 - dead_share) * changed_beyond_recognition / compared))
            * if(alive > 0 and compared = 0, null, 1)',
        'if(alive = 0, dead, (alive + dead) * compared / alive)'
    ) }}
{%- endmacro %}

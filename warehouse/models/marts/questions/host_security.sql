{% set measures = {
    'valid_certificate': "if(certificate_seen_at is null, null, certificate_fault is null)",
    'redirects_to_https': 'redirects_to_https',
    'hsts': 'has_hsts',
    'csp': 'has_csp',
    'frame_protection': 'has_frame_protection',
    'nosniff': 'has_nosniff',
    'referrer_policy': 'has_referrer_policy',
    'permissions_policy': 'has_permissions_policy',
} %}

with hosts as (
    select * from {{ ref('hosts') }}
    where is_in_scope
)

{% for measure, expression in measures.items() %}
    select
        '{{ measure }}' as measure,
        {{ loop.index }} as position,
        count(*) filter (where {{ expression }}) as count,
        count({{ expression }}) as denominator,
        avg(({{ expression }})::integer) as share
    from hosts
    {% if not loop.last %}union all{% endif %}
{% endfor %}

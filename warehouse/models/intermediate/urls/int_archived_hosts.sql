{# A like button or a player has fewer words than this. #}
{% set widget_words = 50 %}

with captures as not materialized (
    select
        captures.*,
        urls.host,
        urls.is_only_framed,
        lower({{ path_of('captures.url') }}) as path,
        coalesce(captures.status, 200) < 300 and captures.media_type is not null as is_typed
    from {{ ref('int_captures') }} as captures
    inner join {{ ref('int_urls_mentioned') }} as urls on captures.url = urls.url
    where captures.round is null and captures.kind = 'content'
),

-- What a page loads, as opposed to what a reader goes to. The words in paths are model-labelled.
judged as (
    select
        period_number,
        host,
        url,
        path,
        redirect_to,
        (is_typed and regexp_matches(media_type, '^(image|audio|video)/|(java|ecma)script|css|json|font|flash|wasm'))
        or (
            not (is_typed and media_type = 'text/html')
            and regexp_matches(path, '\.(m?js|css|json|gif|png|jpe?g|webp|avif|svg|ico|swf|woff2?|[ot]tf|eot)$')
        )
        or (
            path != '/' and coalesce(words, 0) < {{ widget_words }}
            and regexp_matches(path, '\b(plugins|widgets?|embed|iframe)/|(like|button|xd_arbiter|iframe)\b[^/]*$')
        )
        or (path != '/' and is_only_framed) as is_resource
    from captures
),

resources as (
    select distinct url from judged
    where is_resource
),

hosts as (
    select
        judged.period_number,
        judged.host,
        bool_or(not judged.is_resource and (resources.url is null or judged.path = '/')) as has_its_own
    from judged
    left join resources on judged.redirect_to = resources.url
    group by judged.period_number, judged.host
)

-- The user's word makes a site, and so does an archive that holds nothing but such files.
select
    hosts.period_number,
    hosts.host,
    bool_or(hosts.has_its_own) over (partition by hosts.period_number, ruled.site)
    or not bool_or(hosts.has_its_own) over (partition by hosts.period_number)
    or len(ruled.scope_prefixes) > 0
    or hosts.host in (select named.host from {{ ref('int_site_overrides') }} as named) as is_in_scope
from hosts
inner join {{ ref('int_hosts_ruled') }} as ruled on hosts.host = ruled.host

with urls as (
    select * from {{ ref('int_urls_mentioned') }}
),

hosts as (
    select * from {{ ref('int_hosts_ruled') }}
),

scope as (
    select
        host,
        unnest(scope_prefixes) as prefix
    from hosts
),

in_scope as (
    select distinct urls.url_id
    from urls
    inner join scope on urls.host = scope.host and starts_with(urls.path || '/', scope.prefix)
),

overridden as (
    select
        urls.url_id,
        arg_max(overrides.site, overrides.precedence) as site
    from urls
    inner join {{ ref('int_site_overrides') }} as overrides
        on urls.host = overrides.host and starts_with(urls.path || '/', overrides.prefix)
    group by urls.url_id
),

-- URLs that differ only in a session id are one page, and share the lowest of their ids.
with_state as (
    select
        url_key,
        min(url_id) as url_id
    from urls
    where url_key is not null
    group by url_key
),

keys as (
    select
        with_state.url_key,
        least(with_state.url_id, plain.url_id) as key_id
    from with_state
    left join urls as plain on with_state.url_key = plain.url
)

select
    urls.*,
    coalesce(keys.key_id, urls.url_id) as key_id,
    coalesce(overridden.site, hosts.site) as site,
    in_scope.url_id is not null as is_in_scope,
    case
        when urls.host is not null
            then nullif(regexp_extract(lower(urls.path), '[^/]\.(\d?[a-z][a-z0-9]{0,6})(;[^/]*)?$', 1), '')
    end as extension
from urls
left join hosts on urls.host = hosts.host
left join in_scope on urls.url_id = in_scope.url_id
left join overridden on urls.url_id = overridden.url_id
left join keys on coalesce(urls.url_key, urls.url) = keys.url_key

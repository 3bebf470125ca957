with urls as not materialized (
    select
        *,
        rowid::integer + 1 as url_id,  -- a window would number them on one core
        split_part(url, ':', 1) as scheme,
        {{ path_of('url') }} as path
    from {{ ref('int_urls_mentioned') }}
),

hosts as (
    select
        *,
        list_contains(scope_prefixes, '/') as is_all_in_scope
    from {{ ref('int_hosts_ruled') }}
),

folders as (
    select
        host,
        unnest(scope_prefixes) as prefix
    from hosts
    where not is_all_in_scope
),

in_folders as (
    select distinct urls.url_id
    from urls
    inner join folders on urls.host = folders.host and starts_with(urls.path || '/', folders.prefix)
),

archived_hosts as (
    select distinct host from {{ ref('int_archived_hosts') }}
    where is_in_scope
),

overridden as (
    {{ overridden_sites('urls', 'url_id') }}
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
    if(hosts.is_all_in_scope or in_folders.url_id is not null, 1, null) as scope_round,
    scope_round is not null or archived_hosts.host is not null as is_in_scope,
    case
        when urls.host is not null
            then nullif(regexp_extract(lower(urls.path), '[^/]\.(\d?[a-z][a-z0-9]{0,6})(;[^/]*)?$', 1), '')
    end as extension
from urls
left join hosts on urls.host = hosts.host
left join in_folders on urls.url_id = in_folders.url_id
left join archived_hosts on urls.host = archived_hosts.host
left join overridden on urls.url_id = overridden.url_id
left join keys on coalesce(urls.url_key, urls.url) = keys.url_key

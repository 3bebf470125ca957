with distinct_urls as (
    select
        url,
        max(url_key) as url_key,
        bool_or(is_content) as is_content,
        min(if(is_content, round, null)) as first_round,
        coalesce(bool_and(is_framed), false) as is_only_framed
    from {{ ref('int_mentions') }}
    group by url
),

hosted as (
    select
        *,
        {{ host_of('url') }} as host
    from distinct_urls
)

select
    hosted.* exclude (url_key),
    case
        when coalesce(own.names, given.names) is null or not contains(hosted.url, '?') then hosted.url_key
        else nullif(
            without_parameters(coalesce(hosted.url_key, hosted.url), coalesce(own.names, given.names)), hosted.url
        )
    end as url_key
from hosted
left join {{ ref('int_ignored_parameters') }} as own on hosted.host = own.host
left join {{ ref('int_ignored_parameters') }} as given on given.host = '*'

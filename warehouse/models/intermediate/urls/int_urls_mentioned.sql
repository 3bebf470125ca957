with captures as not materialized (
    select * from {{ ref('int_captures') }}
),

mentions as (
    select
        url,
        url_key,
        round,
        year_bit,
        kind != 'sitemap' as is_content
    from {{ ref('int_links') }}
    where kind != 'invalid'
    union all
    -- What only a page's relations name is a known URL once it has answered.
    select
        url,
        url_key,
        round,
        year_bit,
        false as is_content
    from {{ ref('int_relations') }}
    union all
    -- A spelling that we guessed for a seed is part of the web only if something answered there.
    -- The URL that a wall sent us to is none.
    select
        url,
        url_key,
        round,
        year_bit,
        kind = 'content' and (status is not null or is_metadata_only)
        and not (outcome = 'wall' and hops > 0) as is_content
    from captures
    union all
    select
        coalesce(redirect_to, refresh_to) as url,
        onward_key as url_key,
        round,
        year_bit,
        kind = 'content' as is_content
    from captures
    where coalesce(redirect_to, refresh_to) is not null
    union all
    select
        url,
        null as url_key,
        round,
        0 as year_bit,
        true as is_content
    from {{ ref('stg_raw__seeds') }}
),

distinct_urls as (
    select
        url,
        max(url_key) as url_key,
        bool_or(is_content) as is_content,
        min(if(is_content, round, null)) as first_round,
        coalesce(bit_or(if(is_content, year_bit, 0)), 0) as year_bits
    from mentions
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
    end as url_key,
    (row_number() over ())::integer as url_id
from hosted
left join {{ ref('int_ignored_parameters') }} as own on hosted.host = own.host
left join {{ ref('int_ignored_parameters') }} as given on given.host = '*'

with captures as (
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
    -- A spelling that we guessed for a seed is part of the web only if something answered there.
    select
        url,
        url_key,
        round,
        year_bit,
        kind = 'content' and (status is not null or is_hearsay) as is_content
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
        min(round) filter (where is_content) as first_round,
        coalesce(bit_or(year_bit) filter (where is_content), 0) as year_bits
    from mentions
    group by url
)

select
    *,
    (row_number() over ())::integer as url_id,
    split_part(url, ':', 1) as scheme,
    nullif(rtrim(lower(regexp_extract(url, '^(?:https?|ftp|gopher)://(\[[^\]]*\]|[^/?:]*)', 1)), '.'), '') as host,
    regexp_extract(url, '^[^/]*//[^/?]*([^?]*)', 1) as path
from distinct_urls

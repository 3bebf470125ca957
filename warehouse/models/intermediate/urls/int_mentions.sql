{{ config(materialized='view') }}

with captures as not materialized (
    select * from {{ ref('int_captures') }}
)

select  -- noqa: AM07
    url,
    url_key,
    round,
    period_number,
    kind = 'iframe' as is_framed,
    kind != 'sitemap' as is_content
from {{ ref('int_links') }}
where kind != 'invalid'
union all by name
-- What only a page's relations name is a known URL once it has answered.
select
    url,
    url_key,
    round,
    period_number,
    false as is_content
from {{ ref('int_relations') }}
union all by name
-- A spelling that we guessed for a seed is part of the web only if something answered there.
-- The URL that a wall sent us to is none.
select
    url,
    url_key,
    round,
    period_number,
    kind = 'content' and (status is not null or is_metadata_only)
    and not (outcome = 'wall' and hops > 0) as is_content
from captures
union all by name
select
    coalesce(redirect_to, refresh_to) as url,
    onward_key as url_key,
    round,
    period_number,
    kind = 'content' as is_content
from captures
where coalesce(redirect_to, refresh_to) is not null
union all by name
select
    url,
    round,
    true as is_content
from {{ ref('stg_raw__seeds') }}

{{ config(materialized='table') }}

select distinct
    run_id,
    list_number,
    url,
    {{ folded_host('url') }} as host,
    loose_key(coalesce(url_key, url)) as url_key,
    url_key is not null or is_endless or regexp_matches(url, '[?=]') as is_beyond_lycos,
    bytes
from {{ source('raw', 'listed') }}

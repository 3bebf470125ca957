with addressed as not materialized (
    select
        captures.*,
        urls.host
    from {{ ref('int_captures') }} as captures
    inner join {{ ref('int_urls') }} as urls on captures.url = urls.url
    where captures.address is not null
),

-- Each imported period has its own. The row without a period is for the rounds and the latest state.
addresses as (
    select
        host,
        period_number,
        arg_min(address, capture_number) as address,
        min(round) as first_round
    from addressed
    group by grouping sets ((host), (host, period_number))
),

urls as not materialized (
    select * from {{ ref('int_urls') }}
    where is_in_scope and is_content
),

known as (
    select
        urls.*,
        periods.period_number,
        if({{ is_within('addresses.first_round') }}, addresses.address, null) as address
    from urls
    left join addresses on urls.host = addresses.host and addresses.period_number is null
    inner join {{ ref('int_periods') }} as periods on {{ is_within('urls.first_round') }}
    where periods.is_latest or urls.scope_round is not null
    union all
    select
        urls.*,
        named.period_number,
        addresses.address
    from {{ ref('int_url_periods') }} as named
    inner join urls on named.url_id = urls.url_id
    left join addresses on urls.host = addresses.host and named.period_number = addresses.period_number
    where named.is_in_scope
),

folded as (
    select
        *,
        regexp_replace(bray_key(url), '^[^/]*//(\[[^\]]*\]|[^/?:]*)', '') as rest
    from known
),

endless as (
    select distinct url from {{ ref('int_captures') }}
    where outcome in ('segment_cap', 'url_length_cap')
)

select
    folded.period_number,
    count(*) as urls,
    count(distinct row(folded.scheme, folded.host, folded.rest)) as unique_urls,
    count(distinct row(folded.scheme, coalesce(folded.address, folded.host), folded.rest)) as unique_urls_by_address,
    count(distinct folded.host) as servers,
    count(*) filter (where coalesce(folded.extension, 'html') in ('html', 'htm')) as html_urls,
    count(*) filter (
        where not regexp_matches(folded.url, '[?=]') and folded.url_key is null and endless.url is null
    ) as lycos_urls
from folded
left join endless on folded.url = endless.url
group by folded.period_number

with addresses as (
    select
        urls.host,
        arg_min(captures.address, captures.fetched_at) as address,
        min(captures.period_number) as address_period
    from {{ ref('stg_raw__captures') }} as captures
    inner join {{ ref('int_urls') }} as urls on captures.url = urls.url
    where captures.address is not null
    group by urls.host
),

-- The URL standard has already folded dot segments, and every default port but Gopher's.
split as (
    select
        urls.*,
        addresses.address,
        addresses.address_period,
        regexp_replace(
            regexp_replace(urls.url, '^(gopher://[^/]*):70(/|$)', '\1\2'), '^[^/]*//(\[[^\]]*\]|[^/?:]*)', ''
        ) as after_host
    from {{ ref('int_urls') }} as urls
    left join addresses on urls.host = addresses.host
    where urls.is_in_scope and urls.is_content
),

folded as (
    select
        *,
        regexp_replace(after_host, '^([^?]*?)/+(\?|$)', '\1\2') as rest
    from split
),

endless as (
    select distinct url from {{ ref('stg_raw__captures') }}
    where outcome in ('segment_cap', 'url_length_cap')
)

select
    periods.period_number,
    count(*) as urls,
    count(distinct row(folded.scheme, folded.host, folded.rest)) as unique_urls,
    count(distinct row(
        folded.scheme, if(folded.address_period <= periods.period_number, folded.address, folded.host), folded.rest
    )) as unique_urls_by_address,
    count(distinct folded.host) as servers,
    count(*) filter (where coalesce(folded.extension, 'html') in ('html', 'htm')) as html_urls,
    count(*) filter (
        where not regexp_matches(folded.url, '[?=]') and folded.url_key is null and endless.url is null
    ) as lycos_urls
from folded
inner join {{ ref('int_periods') }} as periods on folded.first_period <= periods.period_number
left join endless on folded.url = endless.url
group by periods.period_number

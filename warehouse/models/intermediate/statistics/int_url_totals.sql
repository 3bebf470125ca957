with addresses as (
    select
        urls.host,
        arg_min(captures.address, captures.capture_number) as address,
        min(captures.round) as address_round,
        bit_or(captures.year_bit) as address_years
    from {{ ref('int_captures') }} as captures
    inner join {{ ref('int_urls') }} as urls on captures.url = urls.url
    where captures.address is not null
    group by urls.host
),

folded as (
    select
        urls.*,
        addresses.address,
        addresses.address_round,
        addresses.address_years,
        regexp_replace(bray_key(urls.url), '^[^/]*//(\[[^\]]*\]|[^/?:]*)', '') as rest
    from {{ ref('int_urls') }} as urls
    left join addresses on urls.host = addresses.host
    where urls.is_in_scope and urls.is_content
),

endless as (
    select distinct url from {{ ref('int_captures') }}
    where outcome in ('segment_cap', 'url_length_cap')
)

select
    periods.period_number,
    count(*) as urls,
    count(distinct row(folded.scheme, folded.host, folded.rest)) as unique_urls,
    count(distinct row(
        folded.scheme,
        if({{ is_within('folded.address_round', 'folded.address_years') }}, folded.address, folded.host),
        folded.rest
    )) as unique_urls_by_address,
    count(distinct folded.host) as servers,
    count(*) filter (where coalesce(folded.extension, 'html') in ('html', 'htm')) as html_urls,
    count(*) filter (
        where not regexp_matches(folded.url, '[?=]') and folded.url_key is null and endless.url is null
    ) as lycos_urls
from folded
inner join {{ ref('int_periods') }} as periods
    on
        {{ is_within('folded.first_round', 'folded.year_bits') }}
        and {{ is_within('folded.scope_round', 'folded.scope_years') }}
left join endless on folded.url = endless.url
group by periods.period_number

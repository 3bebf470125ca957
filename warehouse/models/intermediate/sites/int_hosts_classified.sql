with hosts as (
    select
        *,
        regexp_extract(suffix, '[^.]*$') as top_level,
        regexp_extract(host, '([^.]+)\.[^.]+$', 1) as second_level
    from {{ ref('int_hosts_ruled') }}
),

endings as (
    select * from {{ ref('sector_endings') }}
),

-- `go.jp` is a registry's word for government; `go.to` is just somebody's domain.
keyed as (
    select
        *,
        case
            when length(top_level) = 2 and (contains(suffix, '.') or second_level in ('gov', 'gouv', 'gob'))
                then second_level || '.*'
        end as country_ending
    from hosts
)

select
    keyed.* exclude (second_level, country_ending),
    case
        when regexp_matches(keyed.host, '(^|\.)(k12|cc|tec)\.[a-z]{2}\.us$') then 'academic'
        when regexp_matches(keyed.host, '(^|\.)state\.[a-z]{2}\.us$') then 'government'
        else coalesce(by_three.sector, by_two.sector, by_country.sector, by_one.sector, 'other')
    end as sector,
    case
        when keyed.top_level = 'uk' then 'GB'
        when keyed.top_level in ('gov', 'mil') then 'US'
        when length(keyed.top_level) = 2 then upper(keyed.top_level)
    end as country
from keyed
left join endings as by_three on regexp_extract(keyed.host, '[^.]+\.[^.]+\.[^.]+$') = by_three.ending
left join endings as by_two on keyed.second_level || '.' || keyed.top_level = by_two.ending
left join endings as by_country on keyed.country_ending = by_country.ending
left join endings as by_one on keyed.top_level = by_one.ending

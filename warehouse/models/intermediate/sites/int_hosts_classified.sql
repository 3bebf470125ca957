with hosts as (
    select
        *,
        regexp_extract(suffix, '[^.]*$') as top_level,
        regexp_extract(host, '([^.]+)\.[^.]+$', 1) as second_level,
        -- `go.jp` is a registry's word for government; `go.to` is just somebody's domain.
        case
            when length(top_level) = 2 and (contains(suffix, '.') or second_level in ('gov', 'gouv', 'gob'))
                then second_level || '.*'
        end as country_ending
    from {{ ref('int_hosts_ruled') }}
),

endings as (
    select * from {{ ref('sector_endings') }}
)

select
    hosts.* exclude (second_level, country_ending),
    case
        when regexp_matches(hosts.host, '(^|\.)(k12|cc|tec)\.[a-z]{2}\.us$') then 'academic'
        when regexp_matches(hosts.host, '(^|\.)state\.[a-z]{2}\.us$') then 'government'
        else coalesce(by_three.sector, by_two.sector, by_country.sector, by_one.sector, 'other')
    end as sector,
    case
        when hosts.top_level = 'uk' then 'GB'
        when hosts.top_level in ('gov', 'mil') then 'US'
        when length(hosts.top_level) = 2 then upper(hosts.top_level)
    end as country
from hosts
left join endings as by_three on regexp_extract(hosts.host, '[^.]+\.[^.]+\.[^.]+$') = by_three.ending
left join endings as by_two on hosts.second_level || '.' || hosts.top_level = by_two.ending
left join endings as by_country on hosts.country_ending = by_country.ending
left join endings as by_one on hosts.top_level = by_one.ending

with known as (
    select distinct
        mentions.period_number,
        mentions.url
    from {{ ref('int_mentions') }} as mentions
    semi join {{ ref('int_periods') }} as periods
        on mentions.period_number = periods.period_number and periods.year is not null and not periods.is_latest
    where mentions.is_content and mentions.round is null
)

select
    known.period_number,
    urls.url_id,
    urls.site,
    coalesce(hosts.is_in_scope, false) as is_in_scope
from known
inner join {{ ref('int_urls') }} as urls on known.url = urls.url
left join {{ ref('int_archived_hosts') }} as hosts
    on known.period_number = hosts.period_number and urls.host = hosts.host

select * from {{ ref('int_crawl_cuts') }}
union all by name
select replayed.* replace (null as cut_at) from {{ ref('int_replayed_cuts') }} as replayed
anti join {{ ref('int_crawl_cuts') }} as landed on replayed.host = landed.host and replayed.template = landed.template

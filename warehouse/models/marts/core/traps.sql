select
    urls.site,
    traps.pattern,
    traps.parameter,
    sum(traps.requests)::bigint as requests,
    arg_max(traps.example_url, (traps.requests, traps.example_url)) as example_url,
    min(traps.cut_at) as cut_at
from {{ ref('int_traps') }} as traps
inner join {{ ref('int_urls') }} as urls on traps.example_url = urls.url
group by urls.site, traps.pattern, traps.parameter

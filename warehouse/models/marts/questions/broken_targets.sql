select
    target_url,
    any_value(verdict) as verdict,
    any_value(outcome) as outcome,
    any_value(status) as status,
    count(distinct source_url) as pages,
    arg_min(source_url, (length(source_url), source_url)) as example_source_url,
    {{ shares() }}
from {{ ref('broken_links') }}
group by target_url

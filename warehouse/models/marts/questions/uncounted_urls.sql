select
    uncounted_reason as reason,
    count(distinct site) as sites,
    arg_min(url, (length(url), url)) as example_url,
    {{ shares() }}
from {{ ref('pages') }}
where is_in_scope and not is_counted
group by uncounted_reason

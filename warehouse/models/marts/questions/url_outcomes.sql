select
    states.outcome,
    states.status,
    {{ shares() }}
from {{ ref('int_states') }} as states
inner join {{ ref('int_urls') }} as urls on states.url_id = urls.url_id
where states.period_number = {{ latest_period() }} and urls.is_in_scope and urls.is_content
group by states.outcome, states.status

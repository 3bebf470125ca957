with urls as (
    select
        url,
        kind,
        -- An archive's pages may each have met another answer.
        coalesce(arg_max(verdict, checked_at), if(bool_or(outcome = 'not_in_archive'), 'missed', 'unchecked'))
            as verdict,
        bool_or(is_mixed_content) as is_mixed_content
    from {{ ref('resources') }}
    group by url, kind
)

select
    kind,
    verdict,
    {{ shares() }},
    count(*) filter (where is_mixed_content) as mixed_content
from urls
group by kind, verdict

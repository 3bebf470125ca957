with urls as (
    select
        url,
        kind,
        count(*) as pages,
        min(hash(page_url)) as page_hash,  -- a string for each group would stay in memory
        bool_or(is_third_party) as is_third_party,
        bool_or(is_mixed_content) as is_mixed_content,
        -- An archive's pages may each have met another answer.
        arg_max(verdict, checked_at) as verdict,
        arg_max_null(status, checked_at) as status,
        arg_max_null(bytes, checked_at) as bytes,
        bool_or(outcome = 'not_in_archive') as is_missed
    from {{ ref('resources') }}
    group by url, kind
)

select
    urls.url,
    urls.kind,
    coalesce(urls.verdict, if(urls.is_missed, 'missed', 'unchecked')) as verdict,
    urls.status,
    urls.bytes,
    urls.is_third_party,
    urls.is_mixed_content,
    urls.pages,
    pages.url as example_page_url
from urls
left join {{ ref('page_weights') }} as pages on urls.page_hash = hash(pages.url)

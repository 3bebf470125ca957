with pages as not materialized (
    select * from {{ ref('int_judged_pages') }}
),

citations as (
    select
        period_number,
        source_key_id,
        end_key_id,
        true as is_citation
    from {{ ref('int_link_ends') }}
    union all
    -- A `link` element keeps a page from being an orphan, and no more.
    select
        period_number,
        source_key_id,
        end_key_id,
        false as is_citation
    from {{ ref('int_relation_ends') }}
    union all
    select
        states.period_number,
        states.key_id as source_key_id,
        coalesce(redirects.end_key_id, states.refresh_key_id) as end_key_id,
        true as is_citation
    from {{ ref('int_states') }} as states
    left join {{ ref('int_redirect_ends') }} as redirects
        on states.period_number = redirects.period_number and states.refresh_key_id = redirects.key_id
    where states.refresh_key_id is not null
),

-- A copy cites, and is cited, as the page that counts. Other pages that do not count cite nothing.
counted as (
    select
        pages.period_number,
        coalesce(pages.counted_key_id, pages.key_id) as cited_key_id,
        bool_or(citations.is_citation) as is_cited,
        bool_or(sources.site != pages.site) filter (where citations.is_citation) as is_cited_from_elsewhere
    from citations
    inner join pages on citations.period_number = pages.period_number and citations.end_key_id = pages.key_id
    inner join {{ ref('int_urls') }} as sources on citations.source_key_id = sources.url_id
    left join {{ ref('int_page_counts') }} as citing
        on citations.period_number = citing.period_number and citations.source_key_id = citing.key_id
    where citing.key_id is null or citing.counted_key_id != coalesce(pages.counted_key_id, pages.key_id)
    group by pages.period_number, cited_key_id
),

seeds as (
    select distinct
        pages.period_number,
        coalesce(pages.counted_key_id, pages.key_id) as end_key_id
    from {{ ref('int_seed_ends') }} as ends
    inner join pages on ends.period_number = pages.period_number and ends.end_key_id = pages.key_id
)

select
    pages.period_number,
    pages.key_id,
    coalesce(counted.is_cited, false) as is_cited,
    -- Whatever cites a page known from an index is likely to be known only from that index too.
    coalesce(counted.is_cited_from_elsewhere, if(pages.links is null, null, false)) as is_cited_from_elsewhere,
    counted.cited_key_id is null and seeds.end_key_id is null and if(pages.links is null, null, true) as is_orphan,
    case
        when pages.words > 0 and not pages.is_truncated
            then nullif(first_value(pages.url) over same_text, pages.url)
    end as duplicate_of
from pages
left join counted
    on
        pages.period_number = counted.period_number
        and coalesce(pages.counted_key_id, pages.key_id) = counted.cited_key_id
left join seeds
    on pages.period_number = seeds.period_number and coalesce(pages.counted_key_id, pages.key_id) = seeds.end_key_id
window same_text as (
    partition by pages.period_number, pages.is_in_scope, pages.text_hash order by length(pages.url), pages.url
)

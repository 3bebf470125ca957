-- Joined to the few URLs that were read, not to all that are known.
with sources as (
    select
        url_id,
        site
    from {{ ref('int_urls') }}
    where url_id in (select states.key_id from {{ ref('int_states') }} as states)
)

select
    links.period_number,
    sources.site as source_site,
    targets.site as target_site,
    sum(links.links)::bigint as links
from {{ ref('int_link_ends') }} as links
inner join sources on links.source_key_id = sources.url_id
inner join {{ ref('int_urls') }} as targets on links.end_key_id = targets.url_id
anti join {{ ref('int_page_counts') }} as counts
    on links.period_number = counts.period_number and links.source_key_id = counts.key_id and not counts.is_counted
-- The graph of sites is that of their pages, whether or not documents were read.
anti join {{ ref('int_documents') }} as documents
    on links.period_number = documents.period_number and links.source_key_id = documents.key_id
where sources.site != targets.site
group by links.period_number, sources.site, targets.site

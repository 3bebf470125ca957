-- What a crawl has heard of and this round has not settled. It reads history.sql's views and `shortest_depths`.
-- One large step a statement: DuckDB can spill each, but not several at once in so little memory.

set preserve_insertion_order = false;
-- The planner counts one link a page, and so would hold the links in memory, not the pages.
set disabled_optimizers = 'join_order,build_side_probe_side';

create temp table settled as
select key, 'content' as kind from settled_keys
union all
select key, 'sitemap' as kind from settled_sitemaps;

create temp table open_leads as
select key, kind, robots_url, nullif(url, key) as url, depth, hops, is_bred, is_mapped, is_nofollow
from leads anti join settled using (key, kind);

-- `url` is NULL unless it has a session id, because the least of each group's strings would stay in memory.
create temp table wanted as
select
    key, kind, robots_url, min(url) as url, bool_or(url is null) as is_plain, min(depth) as depth, min(hops) as hops,
    bool_and(is_bred or is_nofollow is true) as is_bred, coalesce(bool_and(is_nofollow), false) as is_nofollow,
    bool_or(is_mapped) and bool_and(is_mapped or depth > 1) as is_mapped
from open_leads
group by all;

drop table open_leads;

create temp table tried as
select
    key,
    kind,
    bool_or(is_this_round and is_requested and outcome not in ('redirect', 'interrupted')) as has_failed,
    max(fetched_at) filter (is_page or document_state is not null or outcome = 'not_modified') as last_seen_at
from live anti join settled using (key, kind)
group by all;

create temp table known_validators as select key, etag, last_modified, was_document from validators;

create temp table earlier as from tried left join known_validators using (key);

create temp table placed as
select wanted.* replace (least(wanted.depth, shortest_depths.depth) as depth)
from wanted left join shortest_depths using (key);

drop table wanted;

create temp table known as
select
    if(is_plain, key, url) as url,
    kind,
    robots_url,
    depth,
    hops,
    is_bred and last_seen_at is null as is_bred,
    is_mapped,
    is_nofollow,
    coalesce(has_failed, false) as has_failed,
    last_seen_at,
    coalesce(was_document, false) as was_document,
    etag,
    last_modified
from placed left join earlier using (key, kind);

drop table placed;

reset preserve_insertion_order;

create temp table unsettled as
select
    * exclude (last_seen_at),
    last_seen_at is not null as was_page,
    -- A sitemap stands alone, as each counts towards its site's cap.
    hash(
        if(kind = 'sitemap', url, regexp_extract(url, '^[^/]*(//[^/?]*)?')),
        kind, robots_url, depth, hops, is_bred, is_mapped, is_nofollow, has_failed, was_page, was_document,
        etag, last_modified
    ) as kin
from known
order by last_seen_at nulls last, is_mapped, depth, url;

drop table known;

-- Working tables for indexing.py. An entry of the index stands for all counted pages with the same title and text,
-- and for their copies. It is numbered by the row of the first. Every step can spill to disk, and none holds the text.

create temp table searchable as
with digested as (
    select
        rowid as page,
        url,
        site,
        is_from_live_search,
        copy_of,
        if(words > 0 and not is_truncated, md5(concat(title, chr(10), text)), md5(url)) as digest
    from pages
    where is_noindex is not true and (is_counted or copy_of is not null)
),

folded as (
    select
        own.* replace (coalesce(original.digest, own.digest) as digest, coalesce(original.page, own.page) as page),
        original.url is not null as is_copy
    from digested as own
    left join digested as original on own.copy_of = original.url
)

select * exclude (copy_of), min(page) over (partition by digest) as entry from folded;

create temp table link_ends as
select url, entry from searchable
union all
select urls.url, searchable.entry
from urls
inner join searchable on urls.final_url = searchable.url
where urls.url != urls.final_url and urls.url not in (select url from searchable);

create temp table counted_anchors as
select link_ends.entry, links.anchor, count(*) as links
from links
inner join link_ends on links.target_url = link_ends.url
where links.anchor != '' and links.source_url != links.target_url
    and links.source_url not in (select url from pages where not is_counted)
group by all;

-- Each wording counts once, or a site's menu would drown everything else.
create temp table anchors as
select entry, anchor from counted_anchors
qualify row_number() over (partition by entry order by links desc, anchor) <= 50
order by entry;

drop table counted_anchors;
drop table link_ends;

create temp table copies as from searchable order by entry;
drop table searchable;

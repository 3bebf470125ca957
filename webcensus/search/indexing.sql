-- Working tables for indexing.py. An entry of the index stands for all counted pages and old versions with the same
-- title and text, and for their copies. It is numbered by the row of the first. Every step can spill to disk, and none
-- holds the text.

-- A URL that is no page today stands by its last version, if an archive gave that. Its latest `noindex` hides them all.
create temp table old_versions as
with latest as (
    select
        url,
        bool_or(is_current) as is_page,
        arg_max(version_id, (is_current, last_captured_at, version_id)) as version_id,
        arg_max(is_noindex, (is_current, last_captured_at, version_id)) as is_noindex
    from stored_versions
    where url in (select url from stored_versions where not is_current)
    group by url
),

archived as (
    select version_id from fetches inner join periods using (period) where periods.year is not null
)

select
    own.rowid + getvariable('rows_a_source') as page,
    own.version_id,
    own.url,
    own.site,
    if(
        own.version_id = latest.version_id and own.version_id in (from archived)
        and own.url not in (select url from pages),
        'gone', 'superseded'
    ) as standing,
    own.uncounted_reason is not null as is_copy,
    md5(if(own.words > 0 and not own.is_truncated, concat(own.title, chr(10), own.text), own.version_id::varchar))
        as digest
from stored_versions as own
inner join latest on own.url = latest.url
where not own.is_current and own.is_noindex is not true and latest.is_noindex is not true
    and coalesce(own.uncounted_reason, 'copy') = 'copy';

create temp table searchable as
with digested as (
    select
        rowid as page,
        url,
        site,
        is_from_live_search,
        copy_of,
        first_seen_at,
        last_seen_at,
        if(words > 0 and not is_truncated, md5(concat(title, chr(10), text)), md5(url)) as digest
    from pages
    where is_noindex is not true and (is_counted or copy_of is not null)
),

folded as (
    select
        own.* exclude (copy_of) replace (
            coalesce(original.digest, own.digest) as digest, coalesce(original.page, own.page) as page
        ),
        original.url is not null as is_copy,
        versions.version_id
    from digested as own
    left join digested as original on own.copy_of = original.url
    left join (select url, version_id from stored_versions where is_current) as versions on own.url = versions.url
    union all by name
    from old_versions
    union all by name
    select
        rowid + 2 * getvariable('rows_a_source') as page,
        url,
        site,
        last_seen_at,
        md5(if(words > 0, concat('document', title, chr(10), text), url)) as digest
    from documents
    where is_noindex is not true
)

select
    * replace (
        coalesce(standing, 'current') as standing,
        is_copy is true as is_copy,
        is_from_live_search is true as is_from_live_search
    ),
    row_number() over () as copy_number,
    min(page) over (partition by digest) as entry
from folded;

create temp table moments as
select entry, copy_number, floor(epoch(moment))::bigint as moment
from (
    select entry, copy_number, fetched_at as moment from searchable inner join fetches using (version_id)
    union all
    select entry, copy_number, unnest([first_seen_at, last_seen_at]) from searchable where version_id is null
    union all
    -- Documents have no versions, but earlier captures of the same bytes are theirs.
    select entry, copy_number, same.fetched_at
    from (from searchable where page >= 2 * getvariable('rows_a_source')) as documents
    inner join fetches as last on documents.url = last.url and documents.last_seen_at = last.fetched_at
    inner join fetches as same on last.url = same.url and last.digest = same.digest and same.period is not null
)
where moment is not null
order by entry;

create temp table counted_in as
select entry, copy_number, period
from searchable inner join pages_by_period using (version_id)
where is_in_scope and is_counted
order by entry;

create temp table link_ends as
select url, entry from searchable where standing = 'current'
union all
select urls.url, searchable.entry
from urls
inner join searchable on urls.final_url = searchable.url
where urls.url != urls.final_url and searchable.standing = 'current'
    and urls.url not in (select url from searchable where standing = 'current');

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
drop table old_versions;

create temp table copies as from searchable order by entry;
drop table searchable;

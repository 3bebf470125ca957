-- The rules of going.py. `all_rows` has every row of raw/, and `is_going` marks those that go.

create view going as from all_rows where is_going;

create view staying as from all_rows where not is_going;

-- Format 1 did not land a capture's file, so there it goes with its whole run.
create view untraced_runs as
select distinct run_id from all_rows
where source = 'captures' and round is null and files is null;

create table named_urls (url varchar);

create table named_files (sha256 varchar);

create macro runs_of_named_files() as table
select run_id from imports semi join named_files using (sha256) semi join untraced_runs using (run_id);

create macro imports_that_cannot_be_parted() as table
select distinct file from imports anti join named_files using (sha256)
where run_id in (from runs_of_named_files())
order by file;

-- Another census's captures keep their own runs, so in format 1 nothing ties them to the import.
create macro untraced_censuses() as table
select file from imports semi join named_files using (sha256)
where format = 'census' and reading is null;

-- List 0 is `estimate --within`: its URLs stand for whole domains, and must outlast a host that goes.
create view bounds_of_estimates as
select filename as part, file_row_number as place from listed where list_number = 0;

create macro named_rows() as table
select all_rows.rowid from all_rows anti join bounds_of_estimates using (part, place)
where url in (from named_urls) or run_id in (from runs_of_named_files())
union
select id from (select rowid as id, unnest(files) as sha256 from all_rows) semi join named_files using (sha256);

create view cited_only_by_going as
select mentions.url from mentions semi join going using (part, place)
except
select mentions.url from mentions semi join staying using (part, place)
except
select url from staying
where source = 'seeds' or (source = 'captures' and (is_page or round is null));

create view link_checks as
select run_id from runs where kind = 'rot' and (options ->> 'source') = 'links';

create macro host_of(url) as regexp_extract(url, '^[^/]*//([^/]*)', 1);

-- What a crawl asks of a host for its own sake.
create macro is_about_the_host(kind) as coalesce(kind in ('robots', 'sitemap_guess', 'soft_404_check', 'https_check'), false);

create view needless_rows as
select rowid from all_rows
where not is_going and (
    -- Resources, refusals and link checks that nothing else asked for. A page stays, whoever led to it.
    (url in (from cited_only_by_going) and (source = 'captures' or kind = 'resource' or run_id in (from link_checks)))
    or (source = 'probes' and capture_id in (select unnest(probe_ids) from going except select unnest(probe_ids) from staying))
    or (is_about_the_host(kind) and host_of(url) in (
        select host_of(url) from going
        except
        select host_of(url) from staying where not is_about_the_host(kind)
    ))
    -- What is left of a random sample would mislead.
    or run_id in (
        select run_id from runs semi join going using (run_id)
        where kind in ('walk', 'sample-ips', 'sample-pages')
    )
    -- The record counts that came with another census's captures.
    or (source = 'imports' and run_id in (
        select run_id from going where source = 'captures' and len(files) > 1
        except
        select run_id from staying where source = 'captures'
    ))
    -- An import that has nothing left.
    or (source = 'runs' and run_id in (select run_id from going except select run_id from staying where source != 'runs')
        and round is null)
);

create view going_hosts as
select
    host_of(url) as host,
    count(distinct capture_id) filter (source = 'captures') as captures,
    count(distinct url) filter (source = 'captures' and is_page) as pages,
    coalesce(sum(bytes) filter (source = 'captures'), 0)::bigint as bytes,
    count(distinct url) filter (source = 'seeds') as seeds,
    count(*) filter (source not in ('captures', 'seeds')) as other_rows
from going
where url is not null
group by host
order by pages desc, captures desc, host;

create view going_runs as
select distinct kind, run_id from runs semi join (from going where source = 'runs') using (run_id)
where kind != 'import'
order by run_id;

create view going_files as
select distinct file from imports semi join (from going where source = 'imports') on filename = part and file_row_number = place
order by file;

create view seeds_that_led_elsewhere as
select distinct from_url, url from seeds
where from_url in (select url from going where source = 'seeds') and url in (select url from staying where source = 'seeds')
order by from_url;

-- Without a row of their own, these would be known and unread, and their site incomplete.
create view going_but_cited as
select distinct on (url, round) url, kind, fetched_at, depth, hops, capture_id, run_id, round
from captures semi join going on filename = part and file_row_number = place
where round is not null and kind in ('content', 'sitemap')
    and url in (select mentions.url from mentions semi join staying using (part, place))
order by url, round, fetched_at;

-- The ids of the captures in the table `answers` that were walls. docs/walls.md gives the rules in words.
-- A `place` is a URL less its query, since a wall often takes the URL that was asked for as a parameter.
with recursive seen as not materialized (
    select
        capture_id, url, kind, outcome, status, is_page, stand_in, short_text_hash, body_hash, words, hops, round,
        fetched_at::timestamp as moment,
        coalesce(url_key, url) as key,
        coalesce(round, -(year(moment) * 12 + month(moment))) as period,
        regexp_extract(url, '//(?:www\.)?([^/?]*)', 1) as host,
        split_part(url, '?', 1) as place,
        if(outcome = 'redirect', redirect_to, refresh_to) as target,
        kind = 'robots' or depth = 0 as is_entrance,
        shows_a_wall(outcome, status, redirect_to, stand_in, words) is true as is_signed,
        (is_page and not is_signed) or outcome = 'not_modified' as is_content
    from query_table(answers)
    where status is not null or outcome = 'wall'
),

leads as materialized (
    select
        *,
        split_part(target, '?', 1) as onward,
        regexp_extract(target, '//(?:www\.)?([^/?]*)', 1) as onward_host
    from seen
    where target is not null and not is_signed
),

ends as materialized (
    select
        *,
        lead(moment, 1, 'infinity'::timestamp) over (partition by period, place order by moment) as answered_again_at
    from seen
    where place in (select onward from leads)
),

places as (
    select
        period,
        place as onward,
        bool_or(stand_in = 'login') as asks_to_log_in,
        bool_or(words >= 150 or stand_in = 'notice' or status in (404, 410)) as is_no_login,
        bool_or(not is_signed and stand_in is distinct from 'bare' and status not in (401, 403)) as is_ordinary
    from ends
    group by all
),

-- A site that has moved says so for good, or keeps each path.
detours as (
    select
        leads.*,
        places.asks_to_log_in is true
        or (is_private(onward_host) and not is_private(host) and places.is_no_login is not true)
        or (names_a_login(onward) and not names_a_login(place) and places.is_no_login is not true) as is_to_login,
        places.is_ordinary is true as is_to_ordinary,
        regexp_matches(target, '^[^/]*//[^/]*/$') as is_to_home,
        regexp_extract(url, '//[^/]*(.*)', 1) as path,
        ends_with(try(url_decode(split_part(target, '?', 2))), if(path = '/', url, path)) is true as promises_a_return
    from leads
    left join places using (period, onward)
    where (status in (302, 303, 307) or (outcome != 'redirect' and short_text_hash is not null))
        and (path != regexp_extract(target, '//[^/]*(.*)', 1) or is_to_login
            or (is_to_home and host != onward_host))
),

shared_texts as (
    select period, short_text_hash from seen
    where is_page and short_text_hash is not null and stand_in is distinct from 'notice'
    group by all
    having count(distinct key) >= 3
),

-- Answers that many URLs may have in common. Their `face` is the place that they lead to, or their short text.
suspects as materialized (
    select
        capture_id, key, host, period, moment, is_entrance, onward as face, true as is_detour, is_to_login, is_to_home,
        host != onward_host as is_off_host, promises_a_return
    from detours
    where is_to_login or not is_to_ordinary
    union all
    select capture_id, key, host, period, moment, false, short_text_hash, false, false, false, false, false
    from seen semi join shared_texts using (period, short_text_hash)
    where is_page and not is_signed
),

-- A page whose text is not known may have been the same all along.
contents as materialized (
    select
        key, moment, coalesce(short_text_hash, if(words >= 150, body_hash, null), 'unread') as face,
        target is not null as leads_on
    from seen
    where is_page and is_content and key in (select key from suspects)
),

-- With the last other thing that the URL showed.
turned as materialized (
    select suspects.*, was.face as was_face, was.moment as was_at
    from suspects
    left join (
        select suspects.capture_id, arg_max(contents.face, contents.moment) as face, max(contents.moment) as moment
        from suspects inner join contents
            on suspects.key = contents.key and suspects.moment > contents.moment and suspects.face != contents.face
                and not contents.leads_on
        group by all
    ) as was using (capture_id)
),

crowds as (
    select
        period,
        face,
        bool_or(is_off_host and (is_entrance or was_at is not null)) as is_on_the_way,
        count(distinct key) as urls,
        count(distinct key) filter (was_at is not null) as former_pages,
        count(distinct was_face) as former_faces,
        count(distinct host) filter (was_at is not null) as former_hosts,
        count(distinct host) filter (is_off_host and (is_entrance or was_at is not null)) as hosts
    from turned
    group by all
),

-- Where a URL used to give something else: another page, a file, a redirect or a 404.
turned_hosts as (
    select period, face, host from turned
    where was_at is not null
    union
    select suspects.period, suspects.face, suspects.host from seen
    inner join suspects on seen.key = suspects.key and seen.moment < suspects.moment
    where not (seen.is_content or seen.is_signed or suspects.is_detour)
        and (seen.status < 400 or seen.status in (404, 410))
),

doubted as materialized (
    select turned.* from turned inner join crowds using (period, face)
    where case
        when is_to_login then was_at is not null or (is_off_host and is_on_the_way)
        when promises_a_return and was_at is not null then true
        when is_to_home then is_off_host and former_hosts >= 3
        when is_off_host then hosts >= 2 or (former_pages >= 1 and urls >= 2)
        when is_detour then former_pages >= 3 and was_at is not null
        else former_faces >= 3 and (period, face, host) in (select (period, face, host) from turned_hosts)
    end
),

spells as (
    select
        key, split_part(key, '/', 3) as host, face, was_at, min(moment) as first_at, max(moment) as last_at,
        count(distinct period) as periods
    from doubted
    where not is_to_login
    group by all
    having last_at > first_at
),

other_contents as (
    select split_part(key, '/', 3) as host, moment from seen anti join suspects using (capture_id)
    where is_content and split_part(key, '/', 3) in (select host from spells)
),

-- Without a sign, an answer is believed once it has lasted a week, or outlasted a page that its host did give.
believed as (
    select spells.* from spells
    asof left join other_contents on spells.host = other_contents.host and spells.first_at < other_contents.moment
    where last_at >= first_at + interval 7 days or (periods = 1 and other_contents.moment < last_at)
),

taken_back as materialized (
    select doubted.* from doubted
    anti join believed
        on doubted.key = believed.key and doubted.face = believed.face
            and doubted.was_at is not distinct from believed.was_at
),

-- Whatever led to a wall was part of it, until that place answered again.
walls as (
    select capture_id from seen where is_signed
    union
    select capture_id from taken_back
),

reached as (
    select capture_id from ends semi join walls using (capture_id)
    union
    select leads.capture_id from reached
    inner join ends on reached.capture_id = ends.capture_id
    inner join leads on ends.period = leads.period and ends.place = leads.onward
    where leads.moment < ends.answered_again_at and (leads.outcome = 'redirect' or leads.short_text_hash is not null)
        and (ends.round is not null or abs(epoch(leads.moment) - epoch(ends.moment)) < 86400)
)

select capture_id from walls
union
select capture_id from reached
union
-- The page that they were sent to, unless it was there before.
select capture_id from ends
semi join taken_back on ends.period = taken_back.period and ends.place = taken_back.face
where words is not null and (hops > 0 or round is null or kind = 'robots') and not exists (
    select 1 from ends as earlier
    where earlier.place = ends.place and earlier.is_content and earlier.hops = 0 and earlier.moment < ends.moment
)

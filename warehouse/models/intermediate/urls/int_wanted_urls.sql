with urls as not materialized (
    select * from {{ ref('int_urls') }}
),

states as (
    select * from {{ ref('int_states') }}
),

periods as (
    select * from {{ ref('int_periods') }}
),

captures as (
    select * from {{ ref('int_own_captures') }}
),

hosts_in_scope as (
    select distinct host from urls
    where scope_round is not null
),

-- A seed that was found under another spelling leaves nothing unread at its own.
found_seeds as (
    select distinct from_url from {{ ref('stg_raw__seeds') }}
    where from_url is not null
),

mentions as (
    select
        links.period_number,
        links.target_key_id as key_id,
        links.is_nofollow or fillings.key_id is not null as is_spurned
    from {{ ref('int_link_ends') }} as links
    inner join {{ ref('int_captures') }} as sources on links.capture_number = sources.capture_number
    left join {{ ref('int_trap_fillings') }} as fillings on links.source_key_id = fillings.key_id
    where not sources.is_nofollow
    union all
    -- A canonical URL is another name for a page that was read.
    select
        relations.period_number,
        relations.target_key_id as key_id,
        fillings.key_id is not null as is_spurned
    from {{ ref('int_relation_ends') }} as relations
    inner join {{ ref('int_captures') }} as sources on relations.capture_number = sources.capture_number
    left join {{ ref('int_trap_fillings') }} as fillings on relations.source_key_id = fillings.key_id
    where not (sources.is_nofollow or relations.is_canonical)
    union all
    select
        period_number,
        unnest([if(is_page, key_id, null), redirect_key_id, refresh_key_id]) as key_id,
        false as is_spurned
    from states
    union all
    select
        seeds.period_number,
        seeds.key_id,
        false as is_spurned
    from {{ ref('int_seed_ends') }} as seeds
    inner join urls on seeds.key_id = urls.url_id
    anti join found_seeds on urls.url = found_seeds.from_url
    union all
    select
        captures.period_number,
        links.key_id,
        false as is_spurned
    from {{ ref('int_links_counted') }} as links
    inner join captures on links.capture_number = captures.capture_number
    where links.relation = 'mapped'
),

leads as (
    select
        period_number,
        key_id,
        bool_and(is_spurned) as is_spurned
    from mentions
    group by period_number, key_id
),

-- Without their long texts, so that the join fits in memory.
candidates as (
    select
        url_id,
        host,
        site,
        scope_round,
        {{ form_of('urls') }} as form,
        is_action(url) as is_action
    from urls
    where is_in_scope and path not in ('/robots.txt', '/0robots.txt', '/0/robots.txt')
)

select
    leads.period_number,
    leads.key_id,
    candidates.site,
    'content' as kind,
    candidates.form,
    coalesce(candidates.scope_round <= periods.last_round, false) as is_for_the_crawl
from leads
inner join candidates on leads.key_id = candidates.url_id
inner join periods on leads.period_number = periods.period_number
left join {{ ref('int_archived_hosts') }} as archived
    on leads.period_number = archived.period_number and candidates.host = archived.host
where
    (periods.is_latest or is_for_the_crawl or archived.is_in_scope)
    -- A crawl records what it leaves out on purpose. An archive does not.
    and (is_for_the_crawl or not (leads.is_spurned or candidates.is_action))
union all
select
    captures.period_number,
    links.key_id,
    captures.site,
    'sitemap' as kind,
    null as form,
    true as is_for_the_crawl
from {{ ref('int_links_counted') }} as links
inner join captures on links.capture_number = captures.capture_number
inner join hosts_in_scope on captures.host = hosts_in_scope.host
where links.relation = 'sitemap' and captures.round is not null
union all
select
    period_number,
    key_id,
    site,
    kind,
    null as form,
    true as is_for_the_crawl
from captures
where kind = 'sitemap'

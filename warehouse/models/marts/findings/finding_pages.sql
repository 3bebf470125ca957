{# A certificate is due when this many days are left, and less than a quarter of its life: some last only a week. #}
{% set days_of_warning = 21 %}
{# Failures that may pass, but are at least the server's. Nobody can mend a cap or an outage of ours. #}
{% set failures = "'error_status', 'tls_failure', 'refused', 'timeout', 'connection_lost', 'bad_answer'" %}

with urls as not materialized (
    select * from {{ ref('int_urls') }}
),

-- An archive says how things were, so nothing in it is there to mend.
states as not materialized (
    select * from {{ ref('int_states') }}
    where period_number = {{ latest_period() }} and not is_archived
),

answers as not materialized (
    select * from {{ ref('int_answers') }}
    where round is not null
),

redirects as (
    select * from {{ ref('int_redirect_ends') }}
    where period_number = {{ latest_period() }}
),

page_urls as not materialized (
    select * from {{ ref('int_judged_pages') }}
    where period_number = {{ latest_period() }} and is_in_scope and round is not null
),

-- Counted pages, and documents. A copy or a site's machinery would only repeat what they show.
sources as materialized (
    select
        states.key_id,
        states.deciding_capture,
        states.verdict,
        urls.url,
        urls.site
    from states
    inner join urls on states.url_id = urls.url_id
    left join page_urls on states.key_id = page_urls.key_id
    where states.has_content and if(states.is_page, page_urls.is_counted, urls.is_in_scope)
),

only_archived as (
    select urls.url
    from {{ ref('int_states') }} as archived
    inner join urls on archived.url_id = urls.url_id
    where archived.period_number = {{ latest_period() }} and archived.is_archived and archived.verdict != 'alive'
),

broken as (
    select
        sources.key_id as source_key_id,
        targets.key_id as target_key_id,
        if(links.verdict = 'dead', 'dead_link', 'failing_link') as kind,
        links.target_url as url,
        arg_min_null(links.anchor, links.position) as anchor,
        {{ failure_in_words('links.outcome', 'links.status') }}
        || {{ by_way_of_a_redirect('links.target_url', 'links.final_url') }} as detail,
        min(links.first_broken_at) as found_at
    from {{ ref('broken_links') }} as links
    inner join sources on links.source_url = sources.url
    left join urls as targets on links.target_url = targets.url
    where
        -- Where a page fails too, as when its site is down, its failing links are not what needs mending.
        (links.verdict = 'dead' or (links.outcome in ({{ failures }}) and sources.verdict != 'unknown'))
        and (
            coalesce(links.final_url, links.target_url) not in (select only_archived.url from only_archived)
            or targets.key_id in (select checks.key_id from {{ ref('int_link_checks') }} as checks)
        )
    group by all
),

-- One redirect is how a site should move a page. A chain that ends at a login or nowhere is another matter.
chains as (
    select
        redirects.key_id,
        starts.url,
        redirects.hops || ' redirects, which end at ' || ends.url as detail,
        (
            select min(answers.fetched_at) from answers
            where answers.key_id = redirects.key_id and answers.verdict = 'redirect'
        ) as found_at
    from redirects
    inner join states as start_states on redirects.key_id = start_states.key_id
    inner join urls as starts on start_states.url_id = starts.url_id
    inner join states on redirects.end_key_id = states.key_id
    inner join urls as ends on states.url_id = ends.url_id
    left join page_urls on states.key_id = page_urls.key_id
    where redirects.hops > 1 and states.verdict = 'alive' and page_urls.uncounted_reason is distinct from 'utility'
),

faulty_links as materialized (
    select * from broken  -- noqa: AM07
    union all by name
    select
        links.source_key_id,
        links.target_key_id,
        'redirect_chain' as kind,
        chains.url,
        chains.detail,
        chains.found_at
    from {{ ref('int_link_ends') }} as links
    inner join chains on links.target_key_id = chains.key_id
    where links.period_number = {{ latest_period() }}
),

first_linked as (
    select
        answers.key_id as source_key_id,
        links.key_id as target_key_id,
        min(answers.fetched_at) as linked_at
    from {{ ref('int_links_counted') }} as links
    inner join answers on links.capture_number = answers.capture_number
    where links.key_id in (select faulty_links.target_key_id from faulty_links)
    group by answers.key_id, links.key_id
),

faulty_resources as materialized (
    select
        sources.key_id,
        sources.site,
        sources.url as page_url,
        resources.* exclude (site, page_url, kind),
        resources.kind as resource_kind,
        unnest([
            -- A frame is a link too, and is found as one.
            case
                when resources.kind = 'frame' then null
                when resources.verdict = 'dead' then 'broken_resource'
                when resources.verdict = 'unknown' and resources.outcome in ({{ failures }}) then 'failing_resource'
            end,
            if(resources.is_mixed_content, 'mixed_content', null)
        ]) as kind
    from {{ ref('resources') }} as resources
    inner join sources on resources.page_url = sources.url
    where resources.verdict in ('dead', 'unknown') or resources.is_mixed_content
),

first_embedded as (
    select
        answers.key_id,
        embeds.url,
        min(answers.fetched_at) as embedded_at
    from (
        select
            part,
            part_row,
            unnest(list_transform(resources, lambda resource: struct_extract(resource, 'url'))) as url
        from {{ ref('stg_raw__capture_contents') }}
    ) as embeds
    inner join {{ ref('int_captures') }} as captures
        on embeds.part = captures.part and embeds.part_row = captures.part_row
    inner join answers on captures.capture_number = answers.capture_number
    where embeds.url in (select coalesce(faulty.named_in, faulty.url) from faulty_resources as faulty)
    group by answers.key_id, embeds.url
),

first_failed as (
    select
        url,
        min(fetched_at) as failed_at
    from (
        select
            url,
            fetched_at
        from {{ ref('stg_raw__probes') }}
        where
            kind = 'resource'
            and url in (select coalesce(faulty.final_url, faulty.url) from faulty_resources as faulty)
        qualify fetched_at > coalesce(
            max(fetched_at) filter (where outcome in ('ok', 'not_modified')) over (partition by url), '-infinity'
        )
    )
    group by url
),

-- What the last reading of each sitemap lists.
mapped as (
    select
        links.key_id,
        min(sitemaps.url) as sitemap_url,
        min(sitemaps.first_at) as listed_at
    from (
        select
            url,
            max(capture_number) as capture_number,
            min(fetched_at) as first_at
        from {{ ref('int_captures') }}
        where kind = 'sitemap' and round is not null and outcome != 'not_modified' and is_settled
        group by url
    ) as sitemaps
    inner join {{ ref('int_links_counted') }} as links on sitemaps.capture_number = links.capture_number
    where links.relation = 'mapped'
    group by links.key_id
),

faulty_pages as materialized (
    select
        page_urls.key_id,
        page_urls.site,
        page_urls.url,
        unnest(list_filter(
            [
                if(page_urls.is_soft_404, 'soft_404', null),
                case
                    when
                        page_urls.is_counted and page_urls.is_html and page_urls.title is null
                        and not (page_urls.is_truncated or page_urls.is_shell or urls.is_only_framed)
                        and page_urls.refresh_to is null
                        then 'untitled_page'
                end,
                -- On a site that was read only in part, the link may be on a page that was not.
                if(page_urls.is_counted and citations.is_orphan and sites.is_complete, 'orphan_page', null)
            ],
            lambda fault: fault is not null
        )) as kind
    from page_urls
    inner join states on page_urls.key_id = states.key_id and states.verdict in ('alive', 'dead')
    inner join urls on page_urls.key_id = urls.url_id
    inner join {{ ref('int_citations') }} as citations
        on page_urls.period_number = citations.period_number and page_urls.key_id = citations.key_id
    inner join {{ ref('int_sites') }} as sites
        on page_urls.period_number = sites.period_number and page_urls.site = sites.site
    where page_urls.is_soft_404 or page_urls.title is null or citations.is_orphan
),

-- Each round's last word on those URLs, and whether the fault was there.
by_round as (
    select
        faulty_pages.key_id,
        faulty_pages.kind,
        states.checked_at,
        case faulty_pages.kind
            when 'soft_404' then states.is_soft_404
            when 'orphan_page' then citations.is_orphan
            else states.is_page and captures.title is null
        end as is_faulty
    from faulty_pages
    inner join {{ ref('int_states') }} as states on faulty_pages.key_id = states.key_id and not states.is_archived
    inner join {{ ref('int_captures') }} as captures on states.deciding_capture = captures.capture_number
    left join {{ ref('int_citations') }} as citations
        on states.period_number = citations.period_number and states.key_id = citations.key_id
    qualify states.period_number > coalesce(
        max(states.period_number) filter (where is_faulty is not true) over (
            partition by faulty_pages.key_id, faulty_pages.kind
        ), 0
    )
),

dead_entries as (
    select
        urls.site,
        urls.url,
        mapped.sitemap_url,
        {{ failure_in_words('states.outcome', 'states.status') }} as detail,
        (
            select min(answers.fetched_at) from answers
            where
                answers.key_id = states.key_id and answers.verdict = 'dead'
                and answers.fetched_at > coalesce(states.last_alive_at, '-infinity')
        ) as found_at
    from mapped
    inner join states on mapped.key_id = states.key_id
    inner join urls on states.url_id = urls.url_id
    where states.verdict = 'dead' and not states.is_soft_404 and urls.is_in_scope
),

certificates as (
    select
        hosts.site,
        hosts.host,
        hosts.certificate_fault as fault,
        hosts.certificate_seen_at as seen_at,
        hosts.certificate_expires_at as expires_at,
        connections.certificate_fault_first_at as first_at,
        hosts.certificate_expires_at - least(
            to_days({{ days_of_warning }}), (hosts.certificate_expires_at - hosts.certificate_starts_at) / 4
        ) as due_at
    from {{ ref('hosts') }} as hosts
    inner join {{ ref('int_host_connections') }} as connections on hosts.host = connections.host
    where hosts.is_in_scope
)

select  -- noqa: AM07
    sources.site,
    faulty_links.kind,
    faulty_links.url,
    sources.url as found_on,
    faulty_links.anchor,
    faulty_links.detail,
    greatest(faulty_links.found_at, first_linked.linked_at) as first_found_at
from faulty_links
inner join sources on faulty_links.source_key_id = sources.key_id
left join first_linked
    on
        faulty_links.source_key_id = first_linked.source_key_id
        and faulty_links.target_key_id = first_linked.target_key_id
union all by name
select
    faulty.site,
    faulty.kind,
    faulty.url,
    faulty.page_url as found_on,
    faulty.resource_kind || ': ' || case
        when faulty.kind = 'mixed_content' then 'an https page loads it over plain http'
        when faulty.outcome = 'soft_404' then 'a web page came in its place'
        else {{ failure_in_words('faulty.outcome', 'faulty.status') }}
    end || coalesce(', named in ' || faulty.named_in, '') as detail,
    coalesce(
        greatest(
            first_embedded.embedded_at,
            if(faulty.kind = 'mixed_content', null, coalesce(first_failed.failed_at, faulty.checked_at))
        ),
        faulty.checked_at
    ) as first_found_at
from faulty_resources as faulty
left join first_embedded
    on faulty.key_id = first_embedded.key_id and coalesce(faulty.named_in, faulty.url) = first_embedded.url
left join first_failed on coalesce(faulty.final_url, faulty.url) = first_failed.url
where faulty.kind is not null
union all by name
select
    sources.site,
    'missing_anchor' as kind,
    anchors.url,
    sources.url as found_on,
    'its HTML has no id or name "' || anchors.fragment || '"' as detail,
    anchors.first_found_at
from {{ ref('int_missing_anchors') }} as anchors
inner join sources on anchors.source_key_id = sources.key_id
union all by name
select
    faulty_pages.site,
    faulty_pages.kind,
    faulty_pages.url,
    coalesce(if(faulty_pages.kind = 'orphan_page', mapped.sitemap_url, null), faulty_pages.url) as found_on,
    case faulty_pages.kind
        when 'soft_404' then 'it says that it is missing, with status 200'
        when 'untitled_page' then 'it has no title, or an empty one'
        else 'no page of the census links to it'
    end as detail,
    min(by_round.checked_at) as first_found_at
from faulty_pages
inner join by_round on faulty_pages.key_id = by_round.key_id and faulty_pages.kind = by_round.kind
left join mapped on faulty_pages.key_id = mapped.key_id
group by all
union all by name
select
    site,
    'dead_sitemap_entry' as kind,
    url,
    sitemap_url as found_on,
    detail,
    found_at as first_found_at
from dead_entries
union all by name
select
    site,
    if(verdict = 'dead', 'dead_seed', 'failing_seed') as kind,
    url,
    {{ failure_in_words('outcome', 'status') }}
    || {{ by_way_of_a_redirect('url', 'final_url') }} as detail,
    found_at as first_found_at
from {{ ref('int_failing_seeds') }}
where
    (verdict = 'dead' or outcome in ({{ failures }}, 'robots_unavailable'))
    and not (outcome = 'tls_failure' and host in (
        select certificates.host from certificates
        where certificates.fault is not null
    ))
union all by name
select
    traps.site,
    'trap' as kind,
    traps.example_url as url,
    'URLs such as ' || traps.pattern || ' have no end, and bring nothing new' as detail,
    coalesce(traps.cut_at, states.checked_at) as first_found_at
from {{ ref('traps') }} as traps
inner join urls on traps.example_url = urls.url
inner join states on urls.key_id = states.key_id
where traps.parameter is null
union all by name
select
    site,
    case fault
        when 'expired' then 'expired_certificate'
        when 'missing_intermediate' then fault
        else 'invalid_certificate'
    end as kind,
    'https://' || host || '/' as url,
    case fault
        when 'expired'
            then if(expires_at < seen_at, 'it expired on ' || expires_at::date, 'it or its chain has expired')
        when 'missing_intermediate' then 'the server leaves out its intermediate certificate'
        when 'not_yet_valid' then 'it is not yet valid'
        when 'wrong_name' then 'it is for another name'
        when 'self_signed' then 'it or its authority is self-signed, and not trusted'
        else 'it leads to no trusted authority; an intermediate certificate may be missing'
    end as detail,
    first_at as first_found_at
from certificates
where fault is not null
union all by name
select
    site,
    'expiring_certificate' as kind,
    'https://' || host || '/' as url,
    'it expires on ' || expires_at::date as detail,
    coalesce((
        select min(captures.fetched_at) from {{ ref('int_captures') }} as captures
        where
            captures.has_certificate and captures.round is not null and captures.fetched_at >= certificates.due_at
            and {{ host_of('captures.url') }} = certificates.host
    ), seen_at) as first_found_at
from certificates
where seen_at between due_at and expires_at

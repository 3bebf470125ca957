with page_urls as not materialized (
    select
        pages.*,
        citations.* exclude (period_number, key_id)
    from {{ ref('int_judged_pages') }} as pages
    inner join {{ ref('int_citations') }} as citations
        on pages.period_number = citations.period_number and pages.key_id = citations.key_id
    where pages.is_in_scope
),

pages as not materialized (
    select * from page_urls
    where is_counted
),

of_page_urls as (
    select
        period_number,
        count(*) as page_urls,
        count_if(is_read) as read_page_urls,
        count(duplicate_of) as duplicate_pages
    from page_urls
    group by period_number
),

of_pages as (
    select
        period_number,
        count(*) as pages,
        count_if(is_html) as html_pages,
        count_if(scheme = 'https') as https_pages,
        count(distinct host) as servers_with_pages
    from pages
    group by period_number
),

of_contents as (
    select
        period_number,
        count(*) as read_pages,
        count_if(is_html) as read_html_pages,
        count_if(not is_truncated) as whole_pages,
        count_if(is_html and not is_truncated) as whole_html_pages,
        sum(bytes) filter (where not is_truncated) as bytes,
        sum(bytes) filter (where is_html and not is_truncated) as html_bytes,
        median(bytes) filter (where not is_truncated) as median_bytes,
        round(stddev_pop(bytes) filter (where not is_truncated), 3) as bytes_deviation,
        sum(words) filter (where not is_truncated) as words,
        count(distinct host) as servers_read,
        count_if(images > 0) as pages_with_images,
        count_if(images = 1) as pages_with_one_image,
        count_if(forms > 0) as pages_with_forms,
        count(title) as titled_pages,
        count_if(title is null and is_html) as untitled_html_pages,
        count_if(title is null) as untitled_pages,
        count_if(has_doctype) as pages_with_doctype
    from pages
    where is_read
    group by period_number
),

-- A WAT gives a page's links without its content.
of_linking_pages as (
    select
        period_number,
        count(*) as pages_with_known_links,
        sum(links) as links,
        count_if(links > 0) as pages_with_links,
        count_if(links = 1) as pages_with_one_link,
        count_if(is_orphan) as orphan_pages,
        count_if(is_cited and not is_cited_from_elsewhere) as pages_cited_only_from_own_site
    from pages
    where links is not null
    group by period_number
),

of_links as (
    select
        links.period_number,
        sum(links.links) filter (where ends.site != pages.site) as off_site_links,
        sum(links.links) filter (where links.is_loop or states.verdict = 'dead') as dead_links,
        sum(links.links) filter (where links.is_loop or states.verdict in ('alive', 'dead')) as checked_links
    from {{ ref('int_link_ends') }} as links
    inner join pages on links.period_number = pages.period_number and links.source_key_id = pages.key_id
    inner join {{ ref('int_urls') }} as ends on links.end_key_id = ends.url_id
    left join {{ ref('int_states') }} as states
        on links.period_number = states.period_number and links.end_key_id = states.key_id
    left join {{ ref('int_page_counts') }} as counts
        on links.period_number = counts.period_number and links.end_key_id = counts.key_id
    -- A link to a place on its own page can never be dead.
    where coalesce(counts.counted_key_id, links.end_key_id) != links.source_key_id
    group by links.period_number
),

of_documents as (
    select
        period_number,
        count(*) as documents,
        count(is_tagged) as opened_pdfs,
        count_if(is_tagged) as tagged_pdfs
    from {{ ref('int_documents') }}
    where is_in_scope
    group by period_number
),

of_answers as (
    select
        states.period_number,
        count(states.status) as answered_urls,
        count_if(states.status in (401, 403)) as locked_urls
    from {{ ref('int_states') }} as states
    inner join {{ ref('int_urls') }} as urls on states.url_id = urls.url_id
    where urls.is_in_scope
    group by states.period_number
),

of_sites as (
    select
        period_number,
        count_if(is_in_scope) as sites,
        count_if(not is_in_scope and in_sites > 0) as cited_sites,
        count_if(is_complete) as complete_sites,
        count(is_complete) as judged_sites,
        sum(unread_urls) as unread_urls,
        count_if(is_in_scope and pages > 0) as sites_with_pages,
        count_if(is_in_scope and pages > 0 and out_sites is not null) as read_sites,
        count_if(is_in_scope and pages > 0 and out_sites is not null and in_sites = 0) as sites_cited_by_none,
        count_if(is_in_scope and pages > 0 and out_sites is not null and in_sites between 1 and 10)
            as sites_cited_by_1_to_10,
        count_if(is_in_scope and pages > 0 and out_sites = 0) as sites_citing_none
    from {{ ref('int_sites') }}
    group by period_number
),

-- Within a period that was crawled, a count of nothing is 0; a median of nothing stays unknown.
wide as (
    select
        period_number,
        median_bytes::double as median_bytes,
        bytes_deviation::double as bytes_deviation,
        coalesce(columns(* exclude (period_number, median_bytes, bytes_deviation)), 0)::double
    from (select period_number from {{ ref('int_periods') }}) as periods
    left join of_page_urls using (period_number)
    left join of_pages using (period_number)
    left join of_contents using (period_number)
    left join of_linking_pages using (period_number)
    left join of_links using (period_number)
    left join of_documents using (period_number)
    left join of_answers using (period_number)
    left join of_sites using (period_number)
    left join {{ ref('int_url_totals') }} using (period_number)
),

long as (
    unpivot wide on columns(* exclude (period_number)) into name total value amount
)

-- Where pages are known from indexes alone, what only their content could tell is unknown.
select long.*
from long
inner join wide on long.period_number = wide.period_number
inner join {{ ref('int_periods') }} as periods on long.period_number = periods.period_number
where not (
    (wide.pages > 0 or periods.is_only_indexed) and wide.read_pages = 0
    and (
        long.total = 'bytes'
        or (long.total in ('links', 'cited_sites', 'unread_urls') and wide.pages_with_known_links = 0)
    )
)

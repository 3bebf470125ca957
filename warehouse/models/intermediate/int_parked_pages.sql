with short_home_pages as (
    select distinct
        capture_number,
        title
    from {{ ref('int_pages') }}
    where path = '/' and words < 400
)

select pages.capture_number
from short_home_pages as pages
inner join {{ ref('int_texts') }} as texts on pages.capture_number = texts.capture_number
where
    regexp_matches(
        lower(concat(pages.title, ' ', texts.text)),
        '(this|the) domain( name)?( \S+)? (is|may be|might be) (for sale|parked)|buy this domain'
        || '|this domain( name)? has expired|(page|domain) is parked free'
    )

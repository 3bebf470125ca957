with short_home_pages as (
    select distinct
        capture_number,
        title
    from {{ ref('int_pages') }}
    where path = '/' and words < 400
)

select pages.capture_number
from short_home_pages as pages
inner join {{ ref('int_contents') }} as texts on pages.capture_number = texts.capture_number
where {{ offers_its_domain('pages.title', 'texts.text') }}

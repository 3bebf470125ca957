select
    coalesce(detected_language, 'unsure') as language,
    {{ shares() }},
    count(*) filter (where not is_language_misdeclared) as declared_alike,
    count(*) filter (where is_language_misdeclared) as declared_otherwise,
    count(*) filter (where pages.language is null) as undeclared
from {{ ref('pages') }} as pages
where is_in_scope and is_counted and {{ has_body() }}
group by detected_language

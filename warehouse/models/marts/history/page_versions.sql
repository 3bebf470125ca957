-- depends_on: {{ ref('stored_versions') }}, {{ ref('pages') }}
-- Published as a view, so that no text is stored twice. Bare names let the file be renamed or attached.
{{ config(materialized='view', meta={'is_published_as_view': true}) }}

select * from stored_versions
where not is_current
union all
select stored_versions.* replace (pages.text as text)
from pages
inner join stored_versions on pages.url = stored_versions.url
where stored_versions.is_current

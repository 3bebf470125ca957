with answers as (
    select
        case
            when title is null then 'no title'
            when has_doctype then 'title and doctype'
            else 'title, no doctype'
        end as markup
    from {{ ref('pages') }}
    where is_in_scope and is_counted and {{ has_body() }} and is_html
)

select
    markup,
    {{ shares() }}
from answers
group by markup

with named as (
    select
        case
            when coalesce(extension, 'html') in ('html', 'htm') then 'html or none'
            when extension in ('jpg', 'jpe') then 'jpeg'
            else extension
        end as extension
    from {{ ref('urls') }}
    where is_in_scope and is_content
),

counted as (
    select
        extension,
        {{ shares() }}
    from named
    group by extension
)

select
    counted.*,
    published.published_share
from counted
left join {{ ref('published_shares') }} as published
    on counted.extension = published.answer and published.question = 'extension'

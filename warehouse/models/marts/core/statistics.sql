select
    figures.name,
    latest.value,
    latest.numerator,
    latest.denominator,
    figures.out_of as denominator_name,
    figures.unit,
    figures.label,
    figures.question,
    figures.position,
    figures.published_value,
    figures.published_words,
    figures.published_in
from {{ ref('figures') }} as figures
left join {{ ref('int_statistics') }} as latest
    on figures.name = latest.name and latest.period_number = {{ latest_period() }}

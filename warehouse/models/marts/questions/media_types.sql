select
    media_type,
    count,
    denominator,
    share
from {{ ref('int_formats') }}
where period_number = {{ latest_period() }}

select
    media_type,
    count,
    denominator,
    share
from {{ ref('formats_by_period') }}
where period_number = {{ latest_period() }}

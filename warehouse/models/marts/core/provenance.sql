select
    kind,
    name,
    version
from {{ ref('int_inputs') }}

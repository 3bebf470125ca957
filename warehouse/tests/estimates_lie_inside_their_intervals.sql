select
    run_id,
    method,
    quantity
from {{ ref('estimates') }}
where
    estimate not between low * 0.999999 and high * 1.000001
    or (standing = 'withheld') != (low is null)
    or (standing != 'estimate' and caveat is null)

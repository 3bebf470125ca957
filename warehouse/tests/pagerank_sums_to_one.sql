select sum(pagerank) as total
from {{ ref('sites') }}
having abs(total - 1) > 1e-6

select panel
from {{ ref('rot_by_year') }}
where checks != ok + moved + missing + error + gone + not_asked or checks != alive + dead + blocked + unknown

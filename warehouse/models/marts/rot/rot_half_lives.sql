select * exclude (curve) from {{ ref('int_rot_survival') }}

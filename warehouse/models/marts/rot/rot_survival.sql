with points as (
    select
        panel,
        kind,
        unnest(curve) as point
    from {{ ref('int_rot_survival') }}
)

select
    panel,
    kind,
    struct_extract(point, 'age') as age_years,
    struct_extract(point, 'surviving') as surviving,
    struct_extract(point, 'low') as low,
    struct_extract(point, 'high') as high
from points

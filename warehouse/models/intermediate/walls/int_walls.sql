with captures as not materialized ( -- noqa: ST03
    select * from {{ ref('stg_raw__captures') }}
),

-- Each run of checks stands alone, and every URL in it was asked for in its own right.
probes as ( -- noqa: ST03
    select
        * replace (0 as depth),
        dense_rank() over (order by run_id) as round
    from {{ ref('stg_raw__probes') }}
)

select capture_id from walls_among('captures')
union
select capture_id from walls_among('probes')

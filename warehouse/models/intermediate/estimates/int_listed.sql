with listed as (
    select * from {{ ref('stg_raw__listed') }}
),

-- A run that was killed landed only part of its lists.
runs as (
    select
        run_id,
        options ->> 'unit' as unit,
        (options ->> 'lycos')::boolean as is_lycos,
        json_array_length(options, 'within') > 0 as is_cut
    from {{ ref('stg_raw__runs') }}
    where kind = 'estimate' and ending = 'finished'
),

hosts as (
    select distinct
        listed.run_id,
        listed.host
    from listed
    inner join runs on listed.run_id = runs.run_id and runs.is_cut
),

endings as (
    select
        run_id,
        host,
        unnest(list_transform(
            generate_series(1, len(string_split(host, '.'))),
            lambda label: array_to_string(list_slice(string_split(host, '.'), label, -1), '.')
        )) as ending
    from hosts
),

-- A name such as www.gov.uk stands for itself, not for all that lies under its folded form.
inside as (
    select distinct
        endings.run_id,
        endings.host
    from endings
    inner join listed as population
        on endings.run_id = population.run_id and endings.ending = population.host and population.list_number = 0
    where endings.host = endings.ending or not starts_with(population.url, 'https://www.')
)

select
    listed.run_id,
    runs.unit,
    listed.list_number,
    listed.url,
    case runs.unit when 'url' then listed.url_key when 'host' then listed.host else sites.site end as item,
    listed.host,
    sites.site,
    listed.bytes,
    case
        when runs.is_cut and inside.host is null then 'within'
        when runs.is_lycos and listed.is_beyond_lycos then 'lycos'
    end as dropped_by
from listed
inner join runs on listed.run_id = runs.run_id
inner join {{ ref('int_listed_sites') }} as sites on listed.host = sites.host
left join inside on listed.run_id = inside.run_id and listed.host = inside.host
where listed.list_number > 0

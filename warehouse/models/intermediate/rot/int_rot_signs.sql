with answers as (
    select * from {{ ref('int_rot_answers') }}
),

short_texts as (
    select
        capture_id,
        arg_min(text, part) as text
    from {{ ref('stg_raw__probe_contents') }}
    where
        capture_id in (
            select answers.probe_id from answers
            where answers.words < 400
        )
    group by capture_id
),

joined as (
    select
        answers.* exclude (old_ssdeep),
        readings.* exclude (check_number),
        short_texts.text,
        coalesce(answers.hops > 0 and answers.final_url = answers.sibling_final_url, false) as ends_with_sibling
    from answers
    inner join {{ ref('int_rot_readings') }} as readings on answers.check_number = readings.check_number
    left join short_texts on answers.probe_id = short_texts.capture_id
)

select
    * exclude (text, title),
    -- An error page in the old frame can pass for a short old page, so beside its twin only the same words will do.
    coalesce(
        drift = 'identical' or (drift = 'similar' and not coalesce(is_like_sibling, false)), ssdeep_score = 100, false
    )
        as is_recognised,
    coalesce({{ offers_its_domain('title', 'text') }} and (ends_at_home or is_like_sibling or words < 150), false)
        as is_for_sale,
    coalesce(
        shows_a_wall
        or (hops > 0 and names_a_login(final_url) and not names_a_login(url))
        or (has_password_field and words < 150 and not ends_at_home and (hops > 0 or is_like_sibling)),
        false
    ) as is_wall,
    hops > 0 and ends_at_home and not is_home
    and (
        ends_with_sibling
        or (
            not contains(final_url, '?')
            and regexp_replace(host, '^www\.', '') = regexp_replace(final_host, '^www\.', '')
        )
    ) as is_sent_home
from joined

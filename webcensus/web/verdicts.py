"""What an answer says of its URL. Python and SQL both go by the rules here."""

from enum import StrEnum

from webcensus.web.outcomes import LEFT_OUT, Outcome


class Verdict(StrEnum):
    ALIVE = "alive"
    REDIRECT = "redirect"
    DEAD = "dead"
    BLOCKED = "blocked"
    UNKNOWN = "unknown"


# By outcome or by status. The first rule that holds decides.
_RULES: dict[Verdict, tuple[set[Outcome], set[int]]] = {
    Verdict.ALIVE: ({Outcome.OK, Outcome.NOT_MODIFIED, Outcome.UNRESOLVED_REVISIT}, set()),
    Verdict.REDIRECT: ({Outcome.REDIRECT}, set()),
    Verdict.BLOCKED: ({Outcome.ROBOTS_DISALLOWED, Outcome.WALL}, {401, 402, 403, 407, 429, 451, 999}),
    Verdict.DEAD: ({Outcome.NO_SUCH_HOST, Outcome.REDIRECT_LOOP}, {404, 410}),
}


def verdict_of(outcome: Outcome, status: int | None) -> Verdict:
    holding = (verdict for verdict, (outcomes, statuses) in _RULES.items() if outcome in outcomes or status in statuses)
    return next(holding, Verdict.UNKNOWN)


_CASES = " ".join(
    f"when list_contains({sorted(map(str, outcomes))}, outcome) or list_contains({sorted(statuses)}::int[], status) "
    f"then '{verdict}'"
    for verdict, (outcomes, statuses) in _RULES.items()
)
MACROS = {
    # A page that was cut at a limit is alive. A resolver that is cut off may deny every name, so a denial counts
    # only if the run `is_online`: some server answered it.
    "verdict_of(outcome, status, is_page := false, is_online := true)": f"""
        case when is_page then 'alive' when outcome = 'no_such_host' and not is_online then 'unknown' {_CASES}
        else 'unknown' end
    """,
    # A server that is restarting refuses too, so it takes a second try to tell.
    "is_dead_if_repeated(outcome, status)": "verdict_of(outcome, status) = 'dead' or outcome = 'refused'",
    # A round was over when the next began, even if its clock was ahead.
    "round_ends(runs)": """
        table select round, min(min(started_at)) over (order by round rows between 1 following and unbounded following)
            as ends_by
        from query_table(runs) where round is not null group by round
    """,
    "counts_as_page(is_page, outcome, document_state)": """
        is_page or (outcome = 'not_modified' and document_state is null)
    """,
    "is_left_out(outcome)": f"list_contains({sorted(map(str, LEFT_OUT))}, outcome)",
    # Whether it takes the place of what was known of its URL. An answer without content only vouches for that.
    "replaces_page(verdict, outcome, media_type)": """
        verdict in ('alive', 'redirect', 'dead') and outcome != 'not_modified'
        and not (outcome = 'unresolved_revisit' and media_type is null)
    """,
}

"""What a run did, in words, and its exit status."""

import shlex
from collections import Counter
from collections.abc import Collection, Iterator

from webcensus.cli.steps.advice import advice_for, certificate_findings, guard_advice
from webcensus.cli.terminal import DONE_IN_PART
from webcensus.crawl.session import CrawlSession
from webcensus.crawl.traps.rows import Cut
from webcensus.fetch.probes import ProbeSession
from webcensus.fetch.session import Session
from webcensus.formatting import counted
from webcensus.web.outcome_words import REASONS
from webcensus.web.outcomes import OUR_FAULTS, Outcome

_SHOWN_MOVES = 20
_FINE = {Outcome.OK, Outcome.NOT_MODIFIED, Outcome.REDIRECT, Outcome.INTERRUPTED}
_OUR_NETWORK = {Outcome.DNS_FAILURE, Outcome.UNREACHABLE, Outcome.NO_SUCH_HOST, *OUR_FAULTS}
_GUARDED = {Outcome.ADDRESS_GUARDED, Outcome.PORT_GUARDED}


def opening_line(session: Session) -> str:
    job, options = session.job, session.job.options
    if not isinstance(session, CrawlSession):
        contact = "" if options.contact else "; no --contact, so site owners cannot reach you"
        return (
            f"Running {job.kind} in {job.census.shown} (delay: {options.delay:g} s{contact}). Ctrl-C stops it safely."
        )
    options = session.job.options
    scope = f"under {', '.join(options.within)}" if options.within else options.scope
    shared = f"; as a worker of the crawl {options.name}" * bool(session.job.redis)
    doing = "Going on with" if session.job.is_round_begun else "Starting"
    return (
        f"{doing} round {job.round} in {job.census.shown} (scope: {scope}; delay: {options.delay:g} s{shared}). "
        "Ctrl-C stops it safely."
    )


def notes_on_sites(session: Session) -> list[str]:
    """Where the seeds are not grouped as their user may expect."""
    if not isinstance(session, CrawlSession) or not session.job.new_seeds or session.job.is_child_worker:
        return []
    notes, sites = [], session.job.sites
    if merged := sites.merged_seed_hosts():
        site, hosts = max(merged.items(), key=lambda each: len(each[1]))
        others = f", and likewise in {counted(len(merged) - 1, 'other site')}" * (len(merged) > 1)
        notes.append(
            f"Seeds on {len(hosts):,} hosts, such as {hosts[0]} and {hosts[1]}, count as one site, {site}{others}. "
            "To part them, name them in a column `site` of the seed list, or in sites.csv."
        )
    if titled := sites.hosts_with_titles():
        notes.append(
            f"On {counted(len(titled), 'host')}, such as {titled[0]}, the seeds' names are taken for titles of "
            "pages, since several share a folder or very many share the host. A site is a host or a folder of one, on "
            "any port. To name sites, head the column `site`, and give each a host or a folder of its own."
        )
    return notes


def summary_of(session: Session) -> tuple[int, list[str]]:
    if isinstance(session, CrawlSession):
        return _crawl_summary(session)
    assert isinstance(session, ProbeSession)
    refusals = _refusals(session)
    if (session.is_offline or session.failure) and refusals and set(session.outcomes) <= _GUARDED:
        return 2, [f"Every URL was refused. {guard_advice(session)}"]
    if session.failure:
        return 1, [*refusals, *session.findings, session.failure]
    if session.ending == "interrupted":
        return DONE_IN_PART, [*session.findings, f"Stopped. What was landed is kept. {session.advice}".strip()]
    if session.is_offline:
        example = "".join(f" The first URL: {each}." for each in list(session.examples.values())[:1])
        doubt = ", since this machine's own network may be down" * bool(session.outcomes.keys() & _OUR_NETWORK)
        verdicts = f" No URL is counted as dead{doubt}." * (session.job.kind == "rot")
        return 1, [*refusals, f"No server answered.{example}{verdicts}", *advice_for(session)]
    lines = [*refusals, *certificate_findings(session), *session.findings]
    return (DONE_IN_PART, [*lines, f"{_outage(session)} They count as unknown."]) if session.cut_off else (0, lines)


def _outage(session: Session) -> str:
    return f"This machine's resolver, network or proxy failed for {_named(session.cut_off)}."


def _named(hosts: Collection[str], plural: str = "hosts") -> str:
    shown = sorted(hosts)[:_SHOWN_MOVES]
    return ", ".join(shown) + f" and {len(hosts) - len(shown):,} more {plural}" * (len(hosts) > len(shown))


def _hosts_left(session: CrawlSession) -> Iterator[str]:
    if hidden := session.walls.hidden:
        yield (
            f"Warning: a challenge, a login or a portal hid {counted(sum(hidden.values()), 'URL')} of "
            f"{_named(hidden)}. They count as blocked, and what was known of them is kept."
        )
    if session.ending == "waiting" and (resting := session.resting_hosts()):
        yield f"Warning: left for a later run, as they fail or ask for a long rest: {_named(resting)}."


def _scripted(session: CrawlSession) -> Iterator[str]:
    pages = session.scripted
    if pages.rendered:
        yield f"Rendered {counted(pages.rendered, 'page')} in Chromium."
    if pages.partial:
        yield f"Warning: {counted(pages.partial, 'page')} may be incomplete. One was {pages.example}"
    if pages.unrendered_hosts and session.job.options.render == "none":
        sites = set(map(session.budget.site_of, pages.unrendered_hosts))
        yield (
            f"Scripts draw pages of {_named(sites, 'sites')}. To read those in Chromium: "
            f"{session.job.census.command('crawl')} --render shells"
        )


def _refusals(session: Session) -> list[str]:
    guarded = sum(session.outcomes[outcome] for outcome in _GUARDED)
    return [f"The address guard refused {counted(guarded, 'request')}. {guard_advice(session)}"] * bool(guarded)


def _crawl_summary(session: CrawlSession) -> tuple[int, list[str]]:
    job, moves = session.job, list(session.seeds.moves.items())
    lines = [f"The seed {seed} led to {url}, which is now in scope." for seed, url in moves[:_SHOWN_MOVES]]
    if moves[_SHOWN_MOVES:]:
        lines.append(f"So did {len(moves) - _SHOWN_MOVES:,} more seeds; see `final_host` in the `hosts` table.")
    all_workers = f" in this worker, and {session.progress()['pages']:,} so far in all" * bool(job.redis)
    lines.append(f"Fetched {counted(session.budget.pages, 'page')}{all_workers}.")
    for outcome, count in (session.outcomes + session.frontier.caps).most_common():
        if outcome not in _FINE:
            example = (session.frontier.examples | session.examples)[outcome]
            lines.append(f"  {count:,} x {REASONS[outcome]}, such as {example}")
    lines += _cuts(session.frontier.cuts)
    lines += _scripted(session)
    lines += _hosts_left(session)
    lines += certificate_findings(session)
    if not session.failure and not (session.outcomes[Outcome.OK] or session.outcomes[Outcome.NOT_MODIFIED]):
        lines += advice_for(session)
    if session.has_worked_with_other_folders():
        lines.append(
            "Other workers wrote to folders of their own. Join them with: webcensus import FOLDER... --census NEW"
        )
    status, ending = _ending(session, job.census.command(job.kind) + " --redis URL" * bool(job.redis))
    return status, lines + [ending] * bool(ending)


def _cuts(cuts: list[Cut]) -> list[str]:
    requests = Counter[tuple[str, str | None]]()
    for cut in cuts:
        requests[cut.pattern, cut.parameter] += cut.requests
    lines = [
        (f"The parameter {parameter} made no difference" if parameter else "Cut a trap that brought nothing new")
        + f" in {counted(count, 'request')}. To fetch it all the same: --follow {shlex.quote(pattern)}"
        for (pattern, parameter), count in requests.most_common(_SHOWN_MOVES)
    ]
    return lines + [f"The table `traps` names all {len(requests):,}."] * (len(requests) > len(lines))


def _ending(session: CrawlSession, command: str) -> tuple[int, str]:
    outcomes, left = set(session.outcomes), counted(session.left(), "URL")
    if session.failure:
        return 1, f"{session.failure}\nWhat was landed is safe. Mend that, then go on with: {command}"
    if session.ending == "interrupted":
        return DONE_IN_PART, f"Stopped, with nothing lost. To go on: {command}"
    if outcomes and not session.has_settled and not session.walls.hidden:
        if outcomes <= _GUARDED:
            return 2, f"Every seed was refused. {guard_advice(session)}"
        if session.ending == "finished" or outcomes <= _OUR_NETWORK:
            advice = f"No server could be read. To try again: {command}"
            return 1, "\n".join([*_refusals(session), advice])
    if session.ending == "waiting":
        # `refresh` would start another round.
        command = session.job.census.command("crawl")
        if session.cut_off:
            return DONE_IN_PART, f"{_outage(session)} {left} could not be read. Mend that, then run: {command}"
        # Someone else's lasting error is a finding. Only a crawl that has URLs it never tried has work left.
        is_unfinished = not session.has_settled or (session.job.kind == "crawl" and session.untried() > 0)
        return (
            DONE_IN_PART if is_unfinished else 0,
            f"{left} could not be read for now, as servers fail or ask for time. To try again: {command}",
        )
    return 0, f"The budget is reached, with {left} queued. To go on: {command}" * (session.ending == "budget")

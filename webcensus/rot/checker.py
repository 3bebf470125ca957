"""Ask the live web about old URLs. This only observes; the warehouse gives the verdicts."""

import secrets
from collections import defaultdict
from dataclasses import dataclass

from webcensus.fetch.probes import ProbeSession, for_each
from webcensus.rot.rows import Check, Member
from webcensus.store.rows import Capture
from webcensus.web.outcomes import LEFT_OUT, NO_CONNECTION, Outcome, is_passing
from webcensus.web.soft_errors import is_home_page, sibling_of
from webcensus.web.typed import spellings_of
from webcensus.web.urls import host_of
from webcensus.web.verdicts import Verdict, verdict_of

_NOT_SENT = {Outcome.ADDRESS_GUARDED, Outcome.PORT_GUARDED, Outcome.NOT_REQUESTABLE, Outcome.DROPPED, *LEFT_OUT}
_CONTROLS = 3


@dataclass(frozen=True, slots=True)
class _Doubt:
    member: Member
    first_id: str
    ended_on: str


class Checker:
    def __init__(self, session: ProbeSession, round_id: str, controls: list[str]) -> None:
        self._session, self._round_id = session, round_id
        self._token = "x" + secrets.token_hex(7)
        self._siblings: dict[str, str] = {}  # the URLs of one folder share one
        self._doubts: defaultdict[str, list[_Doubt]] = defaultdict(list)
        self._controls = {host_of(url): (False, url) for url in controls}  # by host, with whether it is ailing
        self._needs_a_control = False

    async def check(self, members: list[Member]) -> None:
        """Second tries come after all the first ones, which gives a passing fault time to pass."""
        by_host = defaultdict(list)
        for member in members:
            by_host[host_of(member.url)].append(member)
        await for_each(sorted(by_host.values(), key=len, reverse=True), self._try_each)
        await for_each(self._doubts.values(), self._try_each_again)
        if self._needs_a_control:
            await self._send_a_control()

    async def _try_each(self, members: list[Member]) -> None:
        for member in members:
            hops = await self._ask(member)
            end = hops[-1]
            if _is_success(end) or _is_refusal(end):
                await self._land(member, end.capture_id, None, hops)
            else:
                self._doubts[host_of(member.url)].append(_Doubt(member, end.capture_id, end.url))

    async def _try_each_again(self, doubts: list[_Doubt]) -> None:
        waited: dict[str, bool] = {}
        for doubt in doubts:
            if (host := host_of(doubt.ended_on)) not in waited:
                waited[host] = await self._session.wait_to_try_again(doubt.ended_on)
            hops = await self._ask(doubt.member) if waited[host] else []
            self._needs_a_control |= not (hops and hops[-1].status)
            await self._land(doubt.member, doubt.first_id, hops[-1].capture_id if hops else None, hops)

    async def _ask(self, member: Member) -> list[Capture]:
        """A URL without a scheme stands for whichever of its spellings fares best."""
        tried = []
        for url in spellings_of(member.url) if member.is_bare else [member.url]:
            tried.append(await self._session.follow(url))
            if status := tried[-1][0].status:
                self._controls[host_of(url)] = (status == 429 or status >= 500, url)
            if _is_success(tried[-1][-1]):
                break
        return max(tried, key=lambda hops: _promise(hops[-1]))

    async def _land(self, member: Member, first_id: str, second_id: str | None, hops: list[Capture]) -> None:
        sibling = None
        if hops and hops[-1].is_page and not is_home_page(hops[0].url):
            sibling = sibling_of(hops[0].url, self._token)
            if sibling not in self._siblings:
                self._siblings[sibling] = (await self._session.follow(sibling))[-1].capture_id
        check = Check(self._round_id, member.url, first_id, second_id, sibling, self._siblings.get(sibling or ""))
        self._session.run.note("checks", check)
        self._session.done += 1

    async def _send_a_control(self) -> None:
        """A URL of this run that answers once more shows that our own network outlasted the second tries."""
        for _, url in sorted(self._controls.values())[:_CONTROLS]:
            if (await self._session.fetch(url)).status:
                return


def _is_success(capture: Capture) -> bool:
    return 200 <= (capture.status or 0) < 300 and (capture.is_settled or capture.is_page)


def _is_refusal(end: Capture) -> bool:
    """Asking again would change nothing, or would be rude."""
    is_blocked = verdict_of(end.outcome, end.status) is Verdict.BLOCKED
    may_pass = end.outcome is Outcome.WALL or is_passing(end.outcome, end.status)
    return end.outcome in _NOT_SENT or (is_blocked and not may_pass)


def _promise(end: Capture) -> tuple[bool, ...]:
    """Of several spellings, one that may be alive speaks before one that is dead."""
    is_blocked = verdict_of(end.outcome, end.status) is Verdict.BLOCKED
    has_answered = end.outcome not in NO_CONNECTION
    is_denied = end.outcome in (Outcome.NO_SUCH_HOST, Outcome.REFUSED)
    return _is_success(end), is_blocked, has_answered, not is_denied, end.outcome is Outcome.REFUSED

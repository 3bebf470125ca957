"""Check old URLs, or the census's outbound links, against the live web."""

from dataclasses import replace

from webcensus.fetch.probes import ProbeSession, for_each
from webcensus.fetch.spider import ProbeSpider
from webcensus.rot.checker import Checker
from webcensus.rot.job import RotJob
from webcensus.rot.mementos import look_up, name_of_archive
from webcensus.rot.options import RotOptions
from webcensus.web.outcomes import Outcome


class RotSpider(ProbeSpider):
    name = "rot"
    job_class, options_class = RotJob, RotOptions

    async def probe(self, session: ProbeSession, job: RotJob) -> None:
        session.findings += job.notes
        session.advice = "The same command goes on with this round."
        round_id = job.goes_on_with or session.run.id
        if not job.goes_on_with:
            session.run.land_whole("panels", [replace(member, round_id=round_id) for member in job.members])
        by_url = {member.url: member for member in job.members}
        to_check = [member for url, member in by_url.items() if (url, None) not in job.done]
        to_look_up = {
            each: [url for url in by_url if (url, name_of_archive(each)) not in job.done] for each in job.archives
        }
        session.planned = len(to_check) + sum(map(len, to_look_up.values()))

        async def ask_archive(archive: str) -> None:
            failed = 0
            for url in to_look_up[archive]:
                holding = await look_up(session, round_id, archive, url, by_url[url].seen_at)
                session.run.note("holdings", holding)
                failed += not holding.is_known
                session.done += 1
            if failed:
                session.findings.append(f"Look-ups with no usable answer from {name_of_archive(archive)}: {failed:,}.")

        await Checker(session, round_id, job.controls).check(to_check)
        session.is_offline = bool(to_check) and not session.has_heard_a_server
        await for_each(job.archives, ask_archive)
        earlier = f", after {len(by_url) - len(to_check):,} in the run that was stopped" * bool(job.goes_on_with)
        session.findings.append(f"URLs checked: {len(to_check):,}{earlier}.")
        if resting := session.outcomes[Outcome.HOST_RESTING]:
            session.findings.append(f"Requests not sent, as their hosts were owed a long rest: {resting:,}.")

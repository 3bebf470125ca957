"""Count servers and sites by asking a random sample of addresses."""

from webcensus.errors import Failed
from webcensus.estimate.addresses.hosted_sites import HostedSites
from webcensus.estimate.addresses.job import SampleJob
from webcensus.estimate.addresses.options import AddressOptions
from webcensus.estimate.addresses.probes import AddressProbes
from webcensus.fetch.probes import ProbeSession
from webcensus.fetch.spider import ProbeSpider


class IpsampleSpider(ProbeSpider):
    name = "ipsample"
    job_class, options_class = SampleJob, AddressOptions

    async def probe(self, session: ProbeSession, job: SampleJob) -> None:
        probes, sites = AddressProbes(session, job), HostedSites(session, job)
        sites.land_the_resolved()
        usual, job.options = job.options, job.options.model_copy(update={"timeout": job.probe_timeout})
        await probes.try_each()
        if probes.unroutable == job.size:
            raise Failed("There was no route to any address drawn. Check the ranges and this machine's network.")
        session.findings.append(
            f"Drew {job.size:,} of {len(job.frame):,} addresses; {probes.answering:,} answered 200."
        )
        await probes.try_some_again()
        job.options = usual
        if job.options.pages_per_site:
            await sites.read_each(probes.servers)

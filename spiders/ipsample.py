"""Count servers and sites by asking a random sample of addresses."""

from typing import Any

from webcensus.errors import Failed
from webcensus.estimate.addresses.hosted_sites import HostedSites
from webcensus.estimate.addresses.job import SampleJob
from webcensus.estimate.addresses.options import AddressOptions
from webcensus.estimate.addresses.probes import AddressProbes
from webcensus.fetch.job import Job
from webcensus.fetch.spider import ProbeSpider


class IpsampleSpider(ProbeSpider):
    name = "ipsample"

    @classmethod
    def job_from(cls, **arguments: Any) -> Job:
        return SampleJob.of(AddressOptions.given(arguments))

    async def probe(self) -> None:
        session, job = self.session, self.session.job
        assert isinstance(job, SampleJob)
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

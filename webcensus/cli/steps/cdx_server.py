"""`import --cdx-server`: fetch the index's pages, then import them with whatever else was named."""

from webcensus.archives.cdx_server.spider import IndexJob, IndexSpider
from webcensus.archives.filters import Filters
from webcensus.archives.options import ImportOptions
from webcensus.archives.record_counts import progress_of
from webcensus.archives.sources import find_sources
from webcensus.cli.steps.archives import import_paths
from webcensus.cli.steps.spider import run_spider
from webcensus.cli.terminal import DONE_IN_PART, tell
from webcensus.errors import Failed, Refused
from webcensus.store.census import Census


def import_from_server(census: Census, options: ImportOptions, filters: Filters) -> int:
    job = IndexJob.of(census, options, filters)
    if options.paths:
        find_sources(list(options.paths), census)  # a slip is told before the first request
    ended: list[Census] = []
    status = run_spider(IndexSpider, job, then=ended.append)
    if not ended:  # it was stopped, or could not write
        return status
    is_whole = all(download.position().is_done for download in job.downloads)
    pages = [str(file) for download in job.downloads for file in download.files()]
    if paths := (*options.paths, *pages):
        status = import_paths(census, options.model_copy(update={"paths": paths}), filters)
    elif is_whole:
        tell(f"Nothing was imported: {job.server} has no captures {filters}.")
        status = Refused.status
    else:
        return status or Failed.status
    if not is_whole:
        tell("The index is not whole yet. The same command goes on with the next page.")
        return DONE_IN_PART
    sources = find_sources(pages, census).sources if pages and status == DONE_IN_PART else []  # Ctrl-C, or damage
    if all(progress.is_finished for progress in progress_of(census, sources, filters)):
        for download in job.downloads:
            download.remove()  # so that the next run asks afresh
    return status

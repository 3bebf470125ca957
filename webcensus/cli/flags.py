"""Options that several commands share. Values are checked in `webcensus.store.options`."""

from typing import Annotated

from typer import Option

CensusFolder = Annotated[
    str | None,
    Option("--census", metavar="DIR", help="The census folder. Default: WEBCENSUS_CENSUS, else ./census."),
]
Delay = Annotated[
    str | None,
    Option(metavar="SECONDS", help="From the end of one answer to the next request to that host. Default: 1."),
]
Contact = Annotated[
    str | None,
    Option(metavar="URL_OR_EMAIL", help="How site owners can reach you; goes into the User-Agent."),
]
AllowNetwork = Annotated[
    list[str] | None,
    Option(metavar="CIDR", help="A private or loopback network that may be fetched. Repeatable."),
]
Timeout = Annotated[str | None, Option(metavar="SECONDS", help="The longest that one request may take. Default: 60.")]
MaxPages = Annotated[str | None, Option(metavar="N", help="Stop after this many pages in this run.")]
RandomSeed = Annotated[
    str | None,
    Option(metavar="N", help="The same number gives the same sample. Default: a new one, which is recorded."),
]
NoBuild = Annotated[bool, Option("--no-build", help="Land the data, and leave the warehouse for `build`.")]

"""The parts of Scrapy that a census spider replaces. No setting takes them away."""

from collections.abc import Iterable

from scrapy import Spider
from scrapy.pipelines import ItemPipelineManager
from scrapy.settings import SETTINGS_PRIORITIES, BaseSettings
from scrapy.utils.misc import load_object

from webcensus.fetch.open_files import connections_at_once

_HANDLERS = {
    "http": "webcensus.fetch.handlers.http.HttpHandler",
    "https": "webcensus.fetch.handlers.http.HttpHandler",
    "ftp": "webcensus.fetch.handlers.ftp.FtpHandler",
    "gopher": "webcensus.fetch.handlers.gopher.GopherHandler",
}
# A user's callbacks count on these. Ours do not, and each costs time on every page.
_FOR_CALLBACKS = {
    "scrapy.spidermiddlewares.start.StartSpiderMiddleware": 25,
    "scrapy.spidermiddlewares.httperror.HttpErrorMiddleware": 50,
    "scrapy.spidermiddlewares.depth.DepthMiddleware": 900,
}
_CONSOLES = {
    "TELNETCONSOLE_ENABLED": "scrapy.extensions.telnet.TelnetConsole",
    "REMOTE_CONTROL_ENABLED": "scrapy.extensions.remote_control.RemoteControl",
}
_DEFAULTS = {
    "CONCURRENT_ITEMS": 1,
    "DOWNLOADER_MIDDLEWARES_BASE": {},
    **dict.fromkeys(_CONSOLES, False),
    "WARN_ON_GENERATOR_RETURN_VALUE": False,
}
ABOVE_ALL = max(SETTINGS_PRIORITIES.values()) + 1


def install(settings: BaseSettings, scheduler: str, *, has_callbacks: bool) -> list[str]:
    """Returns the names of the user's settings that had to give way."""
    fixed = {"SCHEDULER": scheduler, "DOWNLOADER": "webcensus.fetch.downloader.TurnDownloader"}
    overruled = [name for name in fixed if settings.getpriority(name)]
    overruled += ["DOWNLOAD_HANDLERS"] * any(scheme in settings["DOWNLOAD_HANDLERS"] for scheme in _HANDLERS)
    settings.setdict(fixed | {"DOWNLOAD_HANDLERS_BASE": {}, "DOWNLOAD_HANDLERS": _HANDLERS}, ABOVE_ALL)
    settings.setdict(_DEFAULTS | {"SPIDER_MIDDLEWARES_BASE": _FOR_CALLBACKS if has_callbacks else {}}, "command")
    for switch, console in _CONSOLES.items():
        if not settings.getbool(switch):  # Scrapy would load its web server only to leave it unused
            settings["EXTENSIONS_BASE"][console] = None
    settings.set("CONCURRENT_REQUESTS", connections_at_once(), "command")
    settings["FEED_EXPORTERS_BASE"]["csv"] = "webcensus.fetch.items.CsvExporter"
    return overruled


def capture_pipelines(spider: Spider, names: Iterable[str]) -> ItemPipelineManager:
    """Our own chain. It has landed a capture before a user's component sees the response or the item."""
    steps = (load_object(f"webcensus.{name}")(spider) for name in names)
    return ItemPipelineManager(*steps, crawler=spider.crawler)

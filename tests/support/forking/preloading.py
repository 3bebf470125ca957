"""What a fork server does once, so that no command has to. It must start no thread and open no database."""

import gc
import os
import pkgutil
import re
import shutil
import sys
from contextlib import chdir, suppress
from importlib import import_module
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

_PACKAGES = ("webcensus", "webcensus.pipelines", "webcensus.spiders", "webcensus.warehouse")
# The command line looks at its terminal as it loads, and dbt changes the logging of the process that loads it.
_LEFT_OUT = ("webcensus.__main__", "webcensus.cli.", "webcensus.warehouse.dbt_process", "webcensus.warehouse.plugin")


def preload(kind):
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # or NumPy and SciPy start threads as they load
    gc.disable()
    with suppress(Exception):  # the command that meets the same fault will say what it is
        _import("pandas", "pyarrow.dataset", "pyarrow.pandas_compat")
        {"webcensus": _for_the_product, "dbt": _for_dbt}[kind]()
        import_module("webcensus.web.sites").suffix_of("a.example")  # reads the public suffix list
    threads = [path.read_text() for path in Path("/proc/self/task").glob("*/comm")]
    assert len([name for name in threads if "jemalloc" not in name]) == 1, f"A fork would lose the threads {threads}"
    gc.collect()
    gc.freeze()
    gc.enable()


def _import(*names):
    for name in names:
        with suppress(Exception):
            import_module(name)


def _modules_of(*packages):
    for package in packages:
        found = pkgutil.walk_packages(import_module(package).__path__, f"{package}.", onerror=lambda _: None)
        yield from (module.name for module in found)


def _for_the_product():
    sys.dont_write_bytecode = False  # or each fork would compile the command line anew
    _import(*(name for name in _modules_of(*_PACKAGES) if not name.startswith(_LEFT_OUT)))
    _import(*_modules_of("scrapy.commands", "scrapy.extensions"), "scrapy.cmdline", "scrapy.core.engine")
    _import("scrapy.logformatter", "scrapy.statscollectors", "rich.progress", "rich.table", "typer")


def _for_dbt():
    """dbt makes much of its own code at its first parse, and keeps what it has made of a macro's text."""
    from dbt.cli.main import dbtRunner
    from dbt_common.clients.jinja import template_cache
    from dbt_common.tests import enable_test_caching

    project = Path(str(files("webcensus.warehouse")))
    for model in project.glob("models/**/*.py"):
        _import(*re.findall(r"^from (\S+) import", model.read_text(), re.MULTILINE))
    _import("webcensus.warehouse.steps", "dbt.adapters.duckdb.environments.local")
    _import("dbt.task.compile", "dbt.task.build", "dbt.task.docs.generate")
    enable_test_caching()
    with TemporaryDirectory() as folder, chdir(folder):
        # Our models, like the static parser, would have dbt start threads, and its forks would wait for them in vain.
        shutil.copytree(project, folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns("models", "tests", "dev.*"))
        Path("models").mkdir()
        Path("models/one.sql").write_text("select 1 as n")
        Path("models/one.yml").write_text("models: [{name: one, columns: [{name: n, data_tests: [unique]}]}]")
        flags = ["--log-level", "none", "--log-level-file", "none", "--no-partial-parse", "--no-static-parser"]
        manifest = dbtRunner().invoke(["parse", "--project-dir", ".", "--profiles-dir", ".", *flags]).result
    for macro in manifest.macros.values():
        template_cache.get_node_template(macro)

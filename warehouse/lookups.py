"""What the dbt project's Python models know that SQL cannot: the site rules, the scope and the census's files."""

import json
import os
from collections.abc import Callable
from functools import cache
from importlib.metadata import version
from pathlib import Path

import pyarrow as pa

from webcensus.fields import answers
from webcensus.fields.definitions import read_fields
from webcensus.lists.site_names import Sites
from webcensus.store.census import ENVIRONMENT_VARIABLE, Census
from webcensus.store.freshness import stamp_of, stamp_of_the_program
from webcensus.store.hashes import hashes_of
from webcensus.store.history import history_of
from webcensus.store.schemas import SCHEMAS
from webcensus.web.patterns import Patterns
from webcensus.web.scope import Scope
from webcensus.web.sites import SITE_RULES, site_1996_of, site_of, suffix_list_date, suffix_of

LOOKUPS = "lookups"
_TEXT = pa.string()
_TEXTS = pa.list_(_TEXT)
_PERIODS = {
    "year": "year(moment)::varchar",
    "quarter": "year(moment) || '-Q' || quarter(moment)",
    "month": "strftime(moment, '%Y-%m')",
}


def _census() -> Census:
    return Census(os.environ.get(ENVIRONMENT_VARIABLE, "../census"))  # as in staging/_raw.yml


def cache_folder() -> Path:
    return _census().cache


def platforms_file() -> Path:
    return _census().platforms_file


def reread_parts() -> list[str]:
    return [f"raw/{table}/{part.name}" for table in ("captures", "probes") for part in _census().reread_parts(table)]


def period_of() -> str:
    """SQL for the name of the period that holds an imported capture's `moment`."""
    return _PERIODS[_census().options().period]


def followed() -> Patterns:
    return Patterns(_census().options().follow)


def ignored_by_the_user() -> tuple[str, ...]:
    return _census().options().ignore_param


def _site_rule() -> Callable[[str], str]:
    return SITE_RULES[_census().options().site_rule]


def _scope(seeds: list[str]) -> Scope:
    options = _census().options()
    return Scope(options.scope if seeds else "host", options.within, seeds)


def hosts_ruled(hosts: list[str], seeds: list[str]) -> pa.Table:
    scope = _scope(seeds)
    rules = {
        "host": str,
        "site": _site_rule(),
        "site_1996": site_1996_of,
        "registrable_domain": site_of,
        "suffix": suffix_of,
    }
    columns = {name: pa.array(map(rule, hosts), _TEXT) for name, rule in rules.items()}  # type: ignore[call-overload]
    return pa.table(columns | {"scope_prefixes": pa.array(map(scope.prefixes_on, hosts), _TEXTS)})


@cache
def _sites() -> Sites:
    census = _census()
    sites = Sites(census.sites_file, _site_rule())
    with history_of(census) as history:
        sites.add_seeds(history.seeds())
    return sites


def site_overrides(hosts: list[str]) -> pa.Table:
    """Each line of `sites.csv` and each named seed, once for every known host that it covers."""
    sites = _sites()
    rows = [
        vars(line) | {"host": host, "precedence": line.precedence} for host in hosts for line in sites.lines_on(host)
    ]
    columns = {
        "host": _TEXT,
        "prefix": _TEXT,
        "site": _TEXT,
        "labels": pa.map_(_TEXT, _TEXT),
        "precedence": pa.int64(),
    }
    return pa.Table.from_pylist(rows, pa.schema(columns))


def own_fields() -> pa.Table:
    fields = enumerate(read_fields(_census().fields_file), 1)
    rows = [vars(each) | {"field": each.name, "field_key": each.key, "position": place} for place, each in fields]
    columns = dict.fromkeys(("field", "field_key", "kind", "pattern"), _TEXT) | {"position": pa.int32()}
    return pa.Table.from_pylist(rows, pa.schema(columns))


def field_answers() -> pa.RecordBatchReader:
    kept = answers.kept_answers(_census(), read_fields(_census().fields_file))
    return pa.RecordBatchReader.from_batches(answers.SCHEMA, kept)


def stamp_of_the_settings() -> str:
    """A hash of what any SQL may depend on, beside the tables that it reads."""
    return stamp_of(stamp_of_the_program(), period_of(), reread_parts())


def stamps_of_the_sources() -> dict[str, str]:
    """A hash of the parts of each of dbt's sources, and one of all that a Python model may look up here."""
    census = _census()
    sources = {f"source.webcensus.raw.{table}": stamp_of(hashes_of(census, census.parts(table))) for table in SCHEMAS}
    own_files = hashes_of(census, [path for path in (census.sites_file, census.platforms_file) if path.is_file()])
    options = census.options().model_dump(exclude={"title"})
    return sources | {LOOKUPS: stamp_of(options, own_files, sources["source.webcensus.raw.seeds"])}


def inputs() -> pa.Table:
    census = _census()
    own = (census.sites_file, census.platforms_file, census.fields_file, *sorted(census.models.rglob("*")))
    own_files = [path for path in own if path.is_file()]
    rows = [("part", name, digest) for name, digest in hashes_of(census, census.all_parts()).items()]
    rows += [("file", name, digest) for name, digest in hashes_of(census, own_files).items()]
    rows += [("option", name, json.dumps(value)) for name, value in census.options().model_dump().items()]
    rows += [("suffix_list", "Public Suffix List", suffix_list_date())]
    rows += [("program", name, version(name)) for name in ("webcensus", "dbt-core", "dbt-duckdb", "duckdb")]
    return pa.table(list(zip(*rows, strict=True)), names=["kind", "name", "version"])


def listed_hosts(hosts: list[str], seeds: list[str]) -> pa.Table:
    """With the folders that are in scope. These hosts have lost their `www.`."""
    scope = _scope(seeds if hosts else [])  # many seeds take a while, and most censuses have no list
    prefixes = pa.array(([*scope.prefixes_on(each), *scope.prefixes_on(f"www.{each}")] for each in hosts), _TEXTS)
    return sites_of(hosts).append_column("scope_prefixes", prefixes)


def sites_of(hosts: list[str]) -> pa.Table:
    """By the census's site rule, and by the names that cover whole hosts."""
    sites = [_sites().site_of(host) for host in hosts]
    return pa.table({"host": pa.array(hosts, pa.string()), "site": pa.array(sites, pa.string())})

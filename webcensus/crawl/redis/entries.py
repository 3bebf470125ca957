"""Visits and seeds as Redis holds them: short JSON, never a pickle."""

import json
from base64 import b64encode
from hashlib import blake2b

from webcensus.crawl.traps.rows import Cut
from webcensus.fetch.visits import Visit
from webcensus.store.rows import Kind, Seed, SeedSource
from webcensus.web.url_keys import key_of

_FINGERPRINT_LENGTH, _OF_A_RESOURCE = 11, b"~"  # as in frontier.lua
_KINDS = list(Kind)  # content is 0, and so takes no room


def fingerprint_of(url: str, kind: Kind = Kind.CONTENT) -> str:
    """Two of 100 million share one in one crawl of 3,700."""
    mark, key = (_OF_A_RESOURCE, url) if kind is Kind.RESOURCE else (b"", key_of(url))
    return (mark + b64encode(blake2b(f"{kind} {key}".encode(), digest_size=8).digest()))[:_FINGERPRINT_LENGTH].decode()


def dumps(visit: Visit) -> str:
    seed = visit.seed and dump_seed(visit.seed)
    fields = [
        visit.url,
        visit.depth,
        int(visit.is_bred),
        visit.hops,
        _KINDS.index(visit.kind),
        visit.validators,
        seed,
        visit.may_pass,
        int(visit.was_document),
    ]
    while not fields[-1]:
        fields.pop()
    return fingerprint_of(visit.url, visit.kind) + json.dumps(fields, separators=(",", ":"))


def loads(entry: str) -> Visit:
    url, depth, is_bred, hops, kind, validators, seed, may_pass, was_document = [
        *json.loads(entry[_FINGERPRINT_LENGTH:]),
        *[0] * 8,
    ][:9]
    return Visit(
        url,
        _KINDS[kind],
        depth,
        hops,
        seed=load_seed(seed) if seed else None,
        is_bred=bool(is_bred),
        may_pass=bool(may_pass),
        was_document=bool(was_document),
        validators=tuple(validators) if validators else None,
    )


def dump_seed(seed: Seed) -> str:
    return json.dumps([seed.url, seed.source, seed.is_bare, seed.has_credentials, seed.from_url, seed.labels])


def load_seed(text: str) -> Seed:
    url, source, *rest = json.loads(text)
    return Seed(url, SeedSource(source), *rest)


def dump_cut(cut: Cut) -> str:
    return json.dumps([cut.host, cut.pattern, cut.example_url, cut.requests, cut.template, cut.parameter])


def load_cut(text: str) -> Cut:
    return Cut(*json.loads(text))

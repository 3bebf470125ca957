"""The labelled public data, as the inputs of the product's functions."""

import csv
import re
from collections import defaultdict

import numpy as np

from tests.support.commands import ROOT
from webcensus.atlas.subjects.inference import subjects_of
from webcensus.atlas.subjects.site_terms import SiteText
from webcensus.atlas.ties import ties_of


def built_in_subjects():
    with (ROOT / "warehouse/seeds/subject_words.csv").open(encoding="utf-8") as file:
        return {row["subject"]: row["words"] for row in csv.DictReader(file)}


def tied(nodes, edges):
    sources, targets = np.array(edges, dtype=int).reshape(-1, 2).T
    return ties_of(nodes, sources, targets, np.ones(len(sources), dtype=int))


def classed(texts, given, ties=None):
    """`texts` may be shorter than the graph, whose other sites then have none."""
    ties = tied(len(texts), []) if ties is None else ties
    return subjects_of(given, np.arange(len(texts)), lambda ids: (texts[n] for n in ids), ties, built_in_subjects())


def polblogs(shared):
    """Camps and edges. The file lists blogs by camp, so they are numbered by name, as in the warehouse."""
    text = (shared / "data/graphs/polblogs.gml").read_text()
    blogs = sorted(re.findall(r'id (\d+)\s+label "(.*)"\s+value (\d)', text), key=lambda blog: blog[1])
    numbers = {blog[0]: number for number, blog in enumerate(blogs)}
    edges = {(numbers[a], numbers[b]) for a, b in re.findall(r"source (\d+)\s+target (\d+)", text) if a != b}
    return np.array([int(blog[2]) for blog in blogs]), sorted(edges)


def ukwa(shared):
    """One text a host, from its curated titles, and the primary categories of each."""
    titles, labels = defaultdict(dict), defaultdict(set)
    for line in (shared / "data/subjects/ukwa-classification.tsv").read_text(encoding="utf-8").split("\n")[1:]:
        if line.strip():
            category, _, *title, url = line.strip().split("\t")
            host = url.strip().lower().split("//")[-1].split("/")[0].removeprefix("www.")
            titles[host][" ".join(title)] = None
            labels[host].add(category)
    hosts = sorted(titles)
    texts = [SiteText(host, next(iter(titles[host])), " ".join(titles[host])) for host in hosts]
    return texts, [sorted(labels[host]) for host in hosts]

"""Ranking, by the judgements of the Cranfield collection and trec_eval's definitions."""

import math
import re
from collections import defaultdict
from statistics import mean

from tests.support.indexes import index_pages, page, urls_for


def elements(name, markup):
    return [" ".join(each.split()) for each in re.findall(f"<{name}>(.*?)</{name}>", markup, re.S)]


def gain(grades):
    return sum(grade / math.log2(rank + 1) for rank, grade in enumerate(grades[:10], 1))


def average_precision(ranking, grades):
    ranks = [rank for rank, url in enumerate(ranking, 1) if url in grades]
    return sum(found / rank for found, rank in enumerate(ranks, 1)) / len(grades)


def test_cranfield_is_ranked_as_well_as_by_a_tuned_bm25(shared, tmp_path):
    folder, url_of = shared / "data/search", "http://cranfield.example/{}".format
    documents = (folder / "cran.all.1400.xml").read_text()
    columns = [elements(name, documents) for name in ("docno", "text", "title")]
    index = index_pages(tmp_path, [page(url_of(n), text, title) for n, text, title in zip(*columns, strict=True)])
    relevant = defaultdict(dict)
    for line in (folder / "cranqrel.trec.txt").read_text().splitlines():
        position, _, number, grade = map(int, line.split())
        if grade > 0:
            relevant[position][url_of(number)] = grade
    queries = elements("title", (folder / "cran.qry.xml").read_text())
    runs = [(urls_for(index, text, 1000), relevant[position]) for position, text in enumerate(queries, 1)]
    ndcg = mean(gain([g.get(url, 0) for url in urls]) / gain(sorted(g.values(), reverse=True)) for urls, g in runs)
    mean_precision = mean(average_precision(*run) for run in runs)
    print(f"nDCG@10 {ndcg:.4f}, MAP {mean_precision:.4f}")
    assert (len(columns[0]), len(runs)) == (1400, 225)
    assert ndcg >= 0.39
    assert mean_precision >= 0.31

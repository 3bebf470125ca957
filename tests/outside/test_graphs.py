import re
from collections import Counter

import numpy as np
import pyarrow.parquet as pq
import pytest

from webcensus.web.graphs import bowtie, strong_components


def cnr_2000(folder):
    return 325_557, *(column.to_numpy() for column in pq.read_table(folder / "cnr-2000.parquet").columns)


def polblogs(folder):
    edges = re.findall(r"source (\d+)\s+target (\d+)", (folder / "polblogs.gml").read_text())
    return 1490, *(np.array(edges, dtype=int).T - 1)


@pytest.mark.parametrize(("read", "known"), [(cnr_2000, (112_023, 0, 213_534, 0)), (polblogs, (793, 231, 165, 301))])
def test_the_bow_tie_equals_the_known_answer(shared, read, known):
    graph = read(shared / "data/graphs")
    parts = Counter(bowtie(*graph))
    assert (parts["core"], parts["in"], parts["out"], parts["tendril"] + parts["disconnected"]) == known
    assert np.bincount(strong_components(*graph)).max() == known[0]

"""The dbt project as dbt has compiled it: its seeds, models and tests, each after all that it reads."""

import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass
from graphlib import TopologicalSorter
from pathlib import Path
from typing import Any, Self

from webcensus.store.files import write_text

OWN = "models/own"


@dataclass(frozen=True)
class Step:
    id: str
    name: str
    kind: str  # seed, view, table, python or test
    code: str  # for a seed, its file
    needs: list[str]  # the ids of steps, and of dbt's sources
    relation: str | None
    types: dict[str, str]  # of the columns whose types are declared
    is_own: bool  # the user's, which dbt itself runs
    is_published: bool
    is_published_as_view: bool
    description: str
    descriptions: dict[str, str]  # by column

    @classmethod
    def of(cls, node: Mapping[str, Any]) -> Self:
        """From a node of dbt's manifest."""
        config, columns, kind = node["config"], node["columns"].values(), node["resource_type"]
        has_contract = config.get("contract", {}).get("enforced")
        return cls(
            id=node["unique_id"],
            name=node["alias"] if kind == "model" else node["name"],
            kind=kind if kind != "model" else "python" if node["language"] == "python" else config["materialized"],
            code=node["original_file_path"] if kind == "seed" else node.get("compiled_code") or "",
            needs=node["depends_on"].get("nodes", []),
            relation=node["relation_name"],
            types={each["name"]: each["data_type"] for each in columns}
            if has_contract
            else config.get("column_types", {}),
            is_own=node["original_file_path"].startswith(f"{OWN}/"),
            is_published=kind == "model" and node["schema"] == "main",
            is_published_as_view=bool(config["meta"].get("is_published_as_view")),
            description=node["description"],
            descriptions={each["name"]: each["description"] for each in columns},
        )


def plan_of(manifest: Path) -> list[Step]:
    """Tests tagged `internal` check our SQL, not the user's data, and run with the project's own tests."""
    nodes = json.loads(manifest.read_bytes())["nodes"].values()
    steps = {node["unique_id"]: Step.of(node) for node in nodes if "internal" not in node["tags"]}
    order = TopologicalSorter({name: step.needs for name, step in sorted(steps.items())}).static_order()
    return [steps[name] for name in order if name in steps]


def write_plan(path: Path, steps: Iterable[Step]) -> None:
    write_text(path, json.dumps(list(map(asdict, steps))))


def read_plan(path: Path) -> Iterator[Step]:
    return (Step(**step) for step in json.loads(path.read_bytes()))

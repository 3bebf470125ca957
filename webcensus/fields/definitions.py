"""A census's own `fields.csv`: a name, and a CSS selector, an XPath or a regular expression."""

from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from webcensus.errors import Refused
from webcensus.lists.cells import is_comment, quoted
from webcensus.lists.table import Cells, Table, cell_at

_COLUMNS = {
    "field": ("field", "name", "field name"),
    "css": ("css", "css selector", "selector"),
    "xpath": ("xpath",),
    "regex": ("regex", "regexp", "regular expression"),
}
_COLUMN_OF = {heading: column for column, headings in _COLUMNS.items() for heading in headings}
_LONGEST_PATTERN, _LONGEST_NAME, _MOST_FIELDS = 2000, 100, 200
_REVISION = 1  # raise it when a pattern is answered in another way


@dataclass(frozen=True)
class Field:
    name: str
    kind: str
    pattern: str

    @property
    def key(self) -> str:
        """What its answers are kept under, whatever it is named."""
        return sha256(f"{_REVISION} {self.kind} {self.pattern}".encode()).hexdigest()[:16]


def read_fields(path: Path) -> list[Field]:
    """There are none without the file. Refuses every unusable line, with its number."""
    if not path.exists():
        return []
    from webcensus.lists.formats import tables_in  # its readers are slow to load

    tables = tables_in(str(path), None, is_header=lambda cells: bool(_places_in(cells)))
    headed = [table for table in tables if any(map(_places_in, (table.keys, *(cells for _, cells in table.rows))))]
    if not headed and any(table.uncommented for table in tables):
        raise Refused(f"{path} has no header. Begin it with the line `field,css,xpath,regex`.")
    fields: dict[str, Field] = {}
    problems = [problem for table in headed for problem in _add_rows(table, fields)]
    if problems:
        raise Refused("\n".join(problems))
    if len(fields) > _MOST_FIELDS:
        raise Refused(f"{path} has {len(fields):,} fields, and may have {_MOST_FIELDS}.")
    return list(fields.values())


def _places_in(cells: Cells) -> dict[int, str]:
    """The columns by their places, if this is a header."""
    headings = [" ".join(cell.lstrip("# ").lower().replace("_", " ").split()) for cell in cells]
    places = {place: _COLUMN_OF[heading] for place, heading in enumerate(headings) if heading in _COLUMN_OF}
    names = [place for place, column in places.items() if column == "field"]
    if "field" in headings:  # then a column headed `name` is a note
        places = {place: column for place, column in places.items() if column != "field" or headings[place] == "field"}
    return places if names and set(places.values()) != {"field"} else {}


def _add_rows(table: Table, fields: dict[str, Field]) -> list[str]:
    header, problems = table.keys, []
    for number, cells in table.rows:
        if not header:  # what stands above the header is a title
            header = cells if _places_in(cells) else ()
            continue
        places = _places_in(header)
        is_selector_first = bool(cells[0]) and places.get(0) == "css" and any(cells[1:])  # such as `#main`
        if cells == header or (is_comment(cells) and not is_selector_first):
            continue
        try:
            field = _field_in(cells, places, len(header))
            if fields.setdefault(field.name.casefold(), field) != field:
                raise ValueError(f"there is already a field {quoted(field.name)}; give each its own name")
        except ValueError as reason:
            problems.append(f"{table.name} {table.unit} {number}: {reason}")
    return problems


def _field_in(cells: Cells, places: dict[int, str], width: int) -> Field:
    from webcensus.fields.patterns import finder_of

    filled = [(column, cell) for place, column in places.items() if (cell := cell_at(cells, place))]
    name = " ".join(dict(filled).get("field", "").split())
    patterns = [(kind, pattern) for kind, pattern in filled if kind != "field"]
    if len(patterns) > 1 or any(cells[width:]):
        raise ValueError("fill only one of css, xpath and regex, and put a pattern that holds a comma in double quotes")
    if not (name and patterns):
        raise ValueError("give a name under field, and a pattern under one of css, xpath and regex")
    [(kind, pattern)] = patterns
    if len(name) > _LONGEST_NAME or len(pattern) > _LONGEST_PATTERN:
        raise ValueError(f"a name may have {_LONGEST_NAME} characters, and a pattern {_LONGEST_PATTERN:,}")
    try:
        finder_of(kind, pattern)
    except ValueError as reason:
        raise ValueError(f"{quoted(pattern)}: {reason}") from None
    return Field(name, kind, pattern)

"""What every page has, offline or served: the templates, the styles and the navigation."""

import math
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache
from typing import Any

from jinja2 import Environment
from markupsafe import Markup

from webcensus.report import cells
from webcensus.report.contents import FEATURES, PAGES, SERVED_ONLY
from webcensus.report.period_axis import places_of
from webcensus.report_parts import Column
from webcensus.store.census import Census
from webcensus.templating import own_script, page_templates, script_hash
from webcensus.web.outcome_words import REASONS
from webcensus.web.urls import is_fetchable

TITLE_FILE = "title.txt"
_STYLES = ("report.css", *(name for feature in FEATURES for name in feature.styles))


@cache
def templates() -> Environment:
    """Every template can call the macros of charts.html without importing them."""
    made = page_templates()
    made.filters |= {"log10": math.log10}
    made.globals |= {
        "AMOUNTS": cells.AMOUNTS,
        "Column": Column,
        "cell": cells.cell,
        "filled_columns": cells.filled_columns,
        "table_rows": cells.table_rows,
        "filled_url": cells.filled_url,
        "is_fetchable": is_fetchable,
        "list_url": cells.list_url,
        "places_of": places_of,
        "site_url": cells.site_url,
        "reasons": REASONS,
    }
    for feature in FEATURES:
        made.globals |= feature.names
    macros = vars(made.get_template("charts.html").module)
    made.globals |= {name: macro for name, macro in macros.items() if not name.startswith("_")}
    return made


@dataclass(frozen=True)
class Frame:
    title: str
    pages: Collection[str]  # those of `PAGES` that this report has

    @classmethod
    def of_last_build(cls, census: Census) -> "Frame":
        noted = census.report / TITLE_FILE
        title = noted.read_text(encoding="utf-8") if noted.exists() else census.path.name
        return cls(title, [name for name in PAGES if name in SERVED_ONLY or (census.report / f"{name}.html").exists()])

    def navigation(self, current: str, root: str = "") -> Markup:
        """With its own style, so that it can stand on the atlas and the dbt docs too."""
        links = [(name, label) for name, (label, _) in PAGES.items() if name in self.pages]
        shown = templates().get_template("navigation.html")
        return Markup(shown.render(links=links, current=current, root=root))

    def page(self, template: str, current: str, /, script: str = "", base: str = "", **shown: Any) -> str:
        """`template` extends frame.html. `script` names the one script that it may run. `base` is for other folders."""
        code = own_script(__package__, script) if script else ""
        frame = {"census_title": self.title, "navigation": self.navigation(current), "base": base, "styles": _STYLES}
        return templates().get_template(template).render(shown | frame, script=code, script_hash=script_hash(code))

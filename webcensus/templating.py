"""What the pages share: their templates, and scripts that a Content-Security-Policy can name."""

from base64 import b64encode
from hashlib import sha256
from importlib.resources import files

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from webcensus.formatting import counted, figure

_FEATURES = ("report", "atlas", "estimate", "rot")


def page_templates() -> Environment:
    templates = Environment(
        loader=ChoiceLoader([PackageLoader(f"webcensus.{feature}") for feature in _FEATURES]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.filters |= {"figure": figure, "counted": counted}
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return templates


def own_script(package: str, name: str) -> str:
    return files(package).joinpath(f"templates/{name}.js").read_text(encoding="utf-8")


def script_hash(script: str) -> str:
    return b64encode(sha256(script.encode()).digest()).decode()

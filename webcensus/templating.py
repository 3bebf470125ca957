"""What the pages share: their templates, and scripts that a Content-Security-Policy can name."""

from base64 import b64encode
from hashlib import sha256
from importlib.resources import files
from pathlib import Path

from jinja2 import Environment, FileSystemBytecodeCache, FileSystemLoader, StrictUndefined

from webcensus.formatting import counted, figure


def page_templates() -> Environment:
    """A template is found by its name, in the folder `templates/` of any feature."""
    templates = Environment(
        loader=FileSystemLoader(sorted(Path(__file__).parent.glob("*/templates"))),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        bytecode_cache=FileSystemBytecodeCache(),
    )
    templates.filters |= {"figure": figure, "counted": counted}
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return templates


def own_script(package: str, name: str) -> str:
    return files(package).joinpath(f"templates/{name}.js").read_text(encoding="utf-8")


def script_hash(script: str) -> str:
    return b64encode(sha256(script.encode()).digest()).decode()

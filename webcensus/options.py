"""How options are declared. The command line, its help, a spider's `-a` and `census.json` all follow from a model."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from os import PathLike
from typing import Annotated, Any, Literal, Self, get_args, get_origin

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from webcensus.errors import Refused

_ANY_SIZE = 10**15  # Redis's Lua counts in doubles


class Mark(Enum):
    POSITIONAL = auto()
    LASTING = auto()  # stays with the census
    ADDED = auto()  # joins the values that the census has, until `undo` names it
    AGREED = auto()  # the workers of one crawl must all have the same


@dataclass(frozen=True)
class Flag:
    metavar: str
    help: str
    marks: tuple[Mark, ...]
    takes: str  # ends the sentence "--name takes ...", when a value is refused


def option(
    default: Any, metavar: str, help_: str, *marks: Mark, least: float | None = None, most: float = 0, takes: str = ""
) -> Any:
    """A field of a model. Its default is `...` if it must be given. A tuple may be repeated, and a bool is a switch."""
    bounds: dict[str, Any] = {}
    if least is not None:
        bounds = {"ge": least, "le": most or _ANY_SIZE}
        noun = takes or ("seconds" if metavar == "SECONDS" else "a whole number")
        takes = f"{noun} from {least:,} " + (f"to {most:,}" if most else "up")
    field = Field(default, repr=Mark.LASTING in marks, **bounds)  # the others may hold passwords
    field.metadata.append(Flag(metavar, help_, marks, takes))
    return field


def _words(value: Any) -> list[str]:
    texts = map(str, value) if isinstance(value, list | tuple) else [str(value)]
    return list(dict.fromkeys(" ".join(texts).replace(",", " ").split()))


# `-a` gives a repeatable option one text, which holds one value, or URLs with spaces between, or words with commas.
AS_TEXTS = BeforeValidator(lambda value: [value] if isinstance(value, str) else value)
Texts = Annotated[tuple[str, ...], AS_TEXTS]
# A space inside a password parts nothing, or its two halves would be shown.
_URL = re.compile(r"\S*//[^/:@\s]*:[^/@]*@\S*|\S+")
Urls = Annotated[
    tuple[str, ...], BeforeValidator(lambda value: _URL.findall(value) if isinstance(value, str) else value)
]
AS_WORDS = BeforeValidator(_words)
ANY_CASE = BeforeValidator(lambda value: str(value).lower())


class Model(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True, allow_inf_nan=False)

    @classmethod
    def given(cls, values: Mapping[str, Any]) -> Self:
        """From text or from values. A wrong one is refused by name."""
        try:
            return cls.model_validate({name: str(v) if isinstance(v, PathLike) else v for name, v in values.items()})
        except ValidationError as error:
            fault = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
        name = str(fault["loc"][0])
        if name not in cls.model_fields:
            raise Refused(f"There is no option {flag_name(name)} for this command.")
        flag, choices = cls.flag(name), cls.choices(name)
        if fault["type"] == "missing":
            usage = flag.metavar if Mark.POSITIONAL in flag.marks else f"{flag_name(name)} {flag.metavar}".strip()
            raise Refused(f"Give {usage}. {flag.help} There is no default.")
        takes = f"{', '.join(choices[:-1])} or {choices[-1]}" if choices else flag.takes
        raise Refused(f"{flag_name(name)} takes {takes or flag.metavar or 'true or false'}, not '{fault['input']}'.")

    @classmethod
    def flag(cls, name: str) -> Flag:
        return next(each for each in cls.model_fields[name].metadata if isinstance(each, Flag))

    @classmethod
    def choices(cls, name: str) -> tuple[str, ...]:
        kind = cls.model_fields[name].annotation
        return next((get_args(each) for each in (kind, *get_args(kind)) if get_origin(each) is Literal), ())

    @classmethod
    def joined(cls, name: str, texts: list[str]) -> str | list[str]:
        """What `-a NAME=`, given once or more, amounts to: all values if the option may be repeated, else the last."""
        field = cls.model_fields.get(name)
        if len(texts) == 1 or field is None or get_origin(field.annotation) is not tuple:
            return texts[-1]
        split: Any = next(each.func for each in field.metadata if isinstance(each, BeforeValidator))
        return [value for text in texts for value in split(text)]

    def marked(self, mark: Mark) -> dict[str, Any]:
        return {name: getattr(self, name) for name in type(self).model_fields if mark in self.flag(name).marks}

    def changes(self) -> dict[str, Any]:
        """What was given, and whatever that implies."""
        return {name: getattr(self, name) for name in self.model_fields_set}

    def over(self, stored: "Model") -> Self:
        """These options, with the census's value for each lasting one that was not given."""
        kept = stored.model_dump(include=set(self.marked(Mark.LASTING)))
        added = {name: (*kept.get(name, ()), *values) for name, values in self.marked(Mark.ADDED).items()}
        return self.given(kept | self.changes() | {name: tuple(sorted(set(each))) for name, each in added.items()})


def flag_name(name: str) -> str:
    return "--" + name.rstrip("_").replace("_", "-")


class CommandOptions(Model):
    census: str | None = option(None, "DIR", "The census folder. Default: WEBCENSUS_CENSUS, else ./census.")


class GatheringOptions(CommandOptions):
    no_build: bool = option(False, "", "Land the data, and leave the warehouse for `build`.")

"""A command's flags and help, from the model of its options."""

import sys
from collections.abc import Callable
from typing import Any, get_origin, get_type_hints

import click

from webcensus.options import Mark, Model, flag_name


def command_of(name: str, function: Callable[[Any], int | None]) -> click.Command:
    """`function` takes `options` and may return an exit status. Its docstring is the help."""
    model: type[Model] = get_type_hints(function)["options"]

    def call(**values: Any) -> None:
        source = click.get_current_context().get_parameter_source
        given = {name: value for name, value in values.items() if source(name) is click.ParameterSource.COMMANDLINE}
        try:
            sys.exit(function(model.given(given)))
        except KeyboardInterrupt:
            sys.exit(130)

    own_first = dict.fromkeys(field for base in model.mro() for field in vars(base).get("__annotations__", ()))
    params = [_parameter(model, field) for field in own_first if field in model.model_fields]
    return click.Command(name, callback=call, params=params, help=function.__doc__)


def _parameter(model: type[Model], name: str) -> click.Parameter:
    """It takes any text, since the model does the checking."""
    field, flag, spelt = model.model_fields[name], model.flag(name), flag_name(name)
    if Mark.POSITIONAL in flag.marks:
        metavar = f"{flag.metavar}..." if field.is_required() else f"[{flag.metavar}]..."
        return click.Argument([name], nargs=-1, metavar=metavar, help=flag.help)
    if field.annotation is bool:
        spelt += f"/--no-{spelt[2:]}" * (Mark.LASTING in flag.marks)
        return click.Option([spelt, name], is_flag=True, help=flag.help)
    is_repeatable = get_origin(field.annotation) is tuple
    notes = [flag.help, "Repeatable." * is_repeatable]
    if field.is_required():
        notes.append("Required.")
    elif field.default not in (None, ()) and "Default:" not in flag.help:
        defaults = field.default if is_repeatable else [field.default]
        notes.append(f"Default: {','.join(str(each).removesuffix('.0') for each in defaults)}.")
    metavar = flag.metavar or "|".join(model.choices(name))
    return click.Option([spelt, name], multiple=is_repeatable, metavar=metavar, help=" ".join(filter(None, notes)))

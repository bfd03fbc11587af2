"""The public names, arguments, flags and routes of the Rulewright that is installed."""

import inspect
import re
from importlib import import_module
from unittest.mock import Mock

import typer

from rulewright_cli import app
from rulewright_cli.browser import routes

MODULES = [
    "rulewright",
    *("rulewright.table", "rulewright.agents", "rulewright.agents.sampling"),
    *("rulewright.validation", "rulewright.analysis", "rulewright.rulebook"),
    *("rulewright.scene", "rulewright.scene.svg", "rulewright.simulation"),
]
ADAPTERS = [f"rulewright.adapters.{name}" for name in ("arrays", "openspiel", "pettingzoo")]


def arguments(function):
    """Each as `name`, `name=default` or `*name=default`, the last being given by name only."""
    found = []
    for each in inspect.signature(function).parameters.values():
        stars = {each.KEYWORD_ONLY: "*", each.VAR_KEYWORD: "**"}.get(each.kind, "")
        plain = isinstance(each.default, int | float | str | tuple | None)
        default = "" if each.default is each.empty else f"={each.default!r}" if plain else "=..."
        found.append(f"{stars}{each.name}{default}")
    return found


def names(modules):
    """By dotted name, the arguments of each function and method; None for anything else."""
    found = {}
    for module in map(import_module, modules):
        for name in module.__all__:
            thing, dotted = getattr(module, name), f"{module.__name__}.{name}"
            made_by_load = name in ("Game", "State", "Move")
            signed = inspect.isfunction(thing) or inspect.isfunction(thing.__init__)
            signed = signed and not getattr(thing, "_is_protocol", False)
            found[dotted] = arguments(thing) if signed and not made_by_load else None
            for member in _members(thing) if inspect.isclass(thing) else ():
                method = getattr(thing, member, None)
                signed = inspect.isfunction(method) or inspect.ismethod(method)
                found[f"{dotted}.{member}"] = arguments(method) if signed else None
    return found


def _members(kind):
    own = [base for base in kind.__mro__ if base.__module__.startswith("rulewright")]
    found = {name for base in own for name in (*vars(base), *inspect.get_annotations(base))}
    for base in own:
        found |= set(re.findall(r"self\.(\w+)(?::[^=\n]+)? = ", inspect.getsource(base)))
    return sorted(name for name in found if not name.startswith("_"))


def flags():
    """By command, its arguments in order and then its flags, with `=` if they take a value."""
    top = typer.main.get_command(app._application([]))
    found = {}
    for name, command in {"": top, **top.commands}.items():
        found[name] = [
            each.name.upper() if each.param_type_name == "argument" else flag + "=" * (not switch)
            for each in command.params
            for switch in [getattr(each, "is_flag", False)]
            for flag in (*each.opts, *each.secondary_opts)
        ]
    return found


def served():
    every = routes.application(Mock()).routes
    return sorted(f"{method} {route.path}" for route in every for method in route.methods)

"""Gives a function its command's options, for help() and for completion."""

import inspect
import re
import textwrap
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from ._job import info_of, options_of

_Function = TypeVar("_Function", bound=Callable[..., Any])

EXECUTION_HELP = """\
threads
    Default: every core. Results do not depend on it
progress
    True, False, or a function of (stage, done, total). Default: a bar in a terminal or a notebook"""


def in_python_terms(text: str) -> str:
    return re.sub(r"--([a-z][-a-z]*)", lambda found: f"`{found[1].replace('-', '_')}`", text)


def help_for(command: str, names: Iterable[str], renamed: Mapping[str, str] | None = None) -> str:
    options = options_of(command)
    return "\n".join(
        f"{name}\n{textwrap.indent(in_python_terms(options[(renamed or {}).get(name, name)]['help']), '    ')}"
        for name in names
    )


def runs(command: str) -> Callable[[_Function], _Function]:
    def describe(function: _Function) -> _Function:
        info, options = info_of(command), options_of(command)
        signature = inspect.signature(function)
        own = [each for each in signature.parameters.values() if each.kind != each.VAR_KEYWORD]
        added = [
            inspect.Parameter(
                name, inspect.Parameter.KEYWORD_ONLY, default=inspect.Parameter.empty if option["required"] else None
            )
            for name, option in options.items()
            if name not in signature.parameters
        ]
        function.__dict__["__signature__"] = signature.replace(parameters=own + added)
        parts = [inspect.cleandoc(function.__doc__ or ""), in_python_terms(info["details"]).strip()]
        parts.append(f"Parameters\n----------\n{help_for(command, options)}\n{EXECUTION_HELP}")
        if info["tables"]:
            parts.append("Tables\n------\n" + "\n".join(f"{name}\n    {text}" for name, text in info["tables"].items()))
        function.__doc__ = "\n\n".join(filter(None, parts))
        return function

    return describe

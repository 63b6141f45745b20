"""Writes the stubs of rocsmith.analyses, with each `**options` spelt out. Usage: write_stubs.py EXTENSION OUTPUT"""

import ast
import importlib.util
import sys
from pathlib import Path
from typing import Any

TYPES = {
    "flag": "bool | None",
    "whole_number": "SupportsIndex | None",
    "number": "SupportsFloat | None",
    "numbers": "SupportsFloat | Iterable[SupportsFloat] | None",
    "text": "Label | None",
    "texts": "Label | Iterable[Label] | None",
}
# What an option takes besides its kind's own type.
WIDER = {"against": "Model"} | dict.fromkeys(
    ("set", "levels", "cutoff", "title", "x-label", "y-label", "label"), "Mapping[str, Any]"
)
IMPORTS = """\
from collections.abc import Iterable, Mapping
from typing import Any, SupportsFloat, SupportsIndex
from ._settings import Label
"""


def spell_out(function: ast.FunctionDef, options: list[dict[str, Any]]) -> None:
    arguments = function.args
    taken = {each.arg for each in arguments.args + arguments.kwonlyargs}
    for option in options:
        for name in (option["name"], option["alias"]):
            if name and (keyword := name.replace("-", "_")) not in taken:
                annotation = " | ".join(filter(None, [WIDER.get(name), TYPES[option["kind"]]]))
                arguments.kwonlyargs.append(ast.arg(keyword, ast.parse(annotation, mode="eval").body))
                arguments.kw_defaults.append(None if option["required"] else ast.Constant(None))
    arguments.kwarg = None


def main(extension: str, output: str) -> None:
    # The package around the extension needs pandas, which a build does not have.
    spec = importlib.util.spec_from_file_location("_core", extension)
    assert spec is not None and spec.loader is not None
    core = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(core)

    source = ast.parse((Path(__file__).parent / "src/rocsmith/analyses.py").read_text(encoding="utf-8"))
    parts = [IMPORTS]
    for node in source.body:
        if isinstance(node, ast.FunctionDef):
            decorator = node.decorator_list.pop()
            assert isinstance(decorator, ast.Call)
            spell_out(node, core.command_info(ast.literal_eval(decorator.args[0]))["options"])
            node.body = node.body[:1]
        if isinstance(node, ast.FunctionDef | ast.Import | ast.ImportFrom):
            parts.append(ast.unparse(node))
    Path(output).write_text("\n".join(parts) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])

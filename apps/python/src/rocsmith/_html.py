"""A report's headings, paragraphs and tables, for a notebook."""

from collections.abc import Iterable
from html import escape
from itertools import groupby
from typing import Any


def notebook_html(blocks: Iterable[dict[str, Any]], notes: Iterable[str]) -> str:
    parts = [*map(_block, blocks), *(f"<p><em>Note:</em> {escape(note)}</p>" for note in notes)]
    # The classes keep MathJax from reading $ in a name as mathematics.
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


def _block(block: dict[str, Any]) -> str:
    if "heading" in block:
        return f"<h4>{escape(block['heading'])}</h4>"
    if "paragraph" in block:
        return f'<p style="white-space:pre-wrap">{escape(block["paragraph"])}</p>'
    head = ""
    if block["groups"]:
        runs = (
            f'<th colspan="{len(list(run))}" style="text-align:center">{escape(name)}</th>'
            for name, run in groupby(block["groups"])
        )
        head = f"<tr>{''.join(runs)}</tr>"
    if block["headings"]:
        head += _row("th", block["headings"], block["word_columns"])
    body = "".join(_row("td", row, block["word_columns"]) for row in block["rows"])
    return f"<table><thead>{head}</thead><tbody>{body}</tbody></table>"


def _row(tag: str, cells: list[str], word_columns: int) -> str:
    tagged = (
        f'<{tag} style="text-align:{"left" if k < word_columns else "right"}">{escape(cell)}</{tag}>'
        for k, cell in enumerate(cells)
    )
    return f"<tr>{''.join(tagged)}</tr>"

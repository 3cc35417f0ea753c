"""A table of text as CSV, Markdown and LaTeX. Users' text stays text in each."""

import re
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from gazeact.storage import atomic

LATEX = {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "[": "{[}",
    "λ": r"$\lambda$",
    "∞": r"$\infty$",
    "×": r"$\times$",
    "–": "--",
} | {symbol: "\\" + symbol for symbol in "&%$#_{}"}


def write_csv(table: pd.DataFrame, path: Path) -> None:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    safe = table.map(inert).rename(columns=inert)
    with atomic(path) as scratch:
        safe.to_csv(scratch, index=False, float_format="%.6g")


def write_renderings(cells: pd.DataFrame, caption: str, paths: Sequence[Path]) -> None:
    """Write a table of text to a Markdown path and a LaTeX path."""
    rows = [[" ".join(cell.split()) for cell in row] for row in [cells.columns, *cells.to_numpy()]]
    for path, render in zip(paths, (_markdown, _latex), strict=True):
        with atomic(path) as scratch:
            scratch.write_text(render(rows, caption), "utf-8")


def inert(value: object) -> object:
    """A cell that a spreadsheet will not run as a formula."""
    return f"'{value}" if isinstance(value, str) and value.startswith(tuple("=+-@\t\r")) else value


def _markdown(rows: list[list[str]], caption: str) -> str:
    def escape(text: str) -> str:
        return re.sub(r"[\\`*\[\]<>|&~$]|\b_|_\b", r"\\\g<0>", text)

    head, *body = ["| " + " | ".join(map(escape, row)) + " |" for row in rows]
    rule = "|---|" + "--:|" * (len(rows[0]) - 1)
    return "\n".join([escape(caption), "", head, rule, *body, ""])


def _latex(rows: list[list[str]], caption: str) -> str:
    escapes = str.maketrans(LATEX)
    head, *body = [" & ".join(cell.translate(escapes) for cell in row) + r" \\" for row in rows]
    lines = [
        r"\begin{table}",
        r"\centering",
        rf"\caption{{{caption.translate(escapes)}}}",
        rf"\begin{{tabular}}{{l{'r' * (len(rows[0]) - 1)}}}",
        *(r"\hline", head, r"\hline", *body, r"\hline"),
        r"\end{tabular}",
        r"\end{table}",
    ]
    return "\n".join([*lines, ""])

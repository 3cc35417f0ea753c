"""A table of text as CSV, Markdown, LaTeX and HTML. Users' text stays text in each."""

import html
import re
import unicodedata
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
    "*": "{*}",  # like `[`, it would be taken as part of the `\\` before it
    '"': r"\texttt{\char34}",
    "`": r"\textasciigrave{}",
    "λ": r"$\lambda$",
    "∞": r"$\infty$",
    "×": r"$\times$",
    "–": "--",
} | {symbol: "\\" + symbol for symbol in "&%$#_{}"}
EMOJI = re.compile("[\u200d\u2600-\u27bf\ufe0f\U0001f000-\U0001faff]")  # they stop pdfLaTeX
STYLE = (
    "body{font:15px sans-serif;margin:2em;background:white} table{border-collapse:collapse}"
    "td,th{padding:.3em .8em;border-bottom:1px solid #ccc;text-align:right}"
    "tr>:first-child{text-align:left}"
)


def write_csv(table: pd.DataFrame, path: Path) -> None:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    safe = table.map(inert).rename(columns=inert)
    with atomic(path) as scratch:
        safe.to_csv(scratch, index=False, float_format="%.6g")


def write_renderings(cells: pd.DataFrame, caption: str, paths: Sequence[Path]) -> None:
    """Write a table of text to each path, in the format of its suffix."""
    rows = [[" ".join(cell.split()) for cell in row] for row in [cells.columns, *cells.to_numpy()]]
    for path in paths:
        render = {".md": _markdown, ".tex": _latex, ".html": _html}[path.suffix]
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
    def escape(text: str) -> str:
        text = re.sub("-(?=-)", "-\0", unicodedata.normalize("NFC", text))  # no dash from `--`
        return EMOJI.sub(lambda m: f"(U+{ord(m[0]):X})", text.translate(escapes))

    escapes = str.maketrans(LATEX | {"\0": "{}"})
    head, *body = [" & ".join(map(escape, row)) + r" \\" for row in rows]
    lines = [
        r"\begin{table}",
        r"\centering",
        rf"\caption{{{escape(caption)}}}",
        rf"\begin{{tabular}}{{l{'r' * (len(rows[0]) - 1)}}}",
        *(r"\hline", head, r"\hline", *body, r"\hline"),
        r"\end{tabular}",
        r"\end{table}",
    ]
    return "\n".join([*lines, ""])


def _html(rows: list[list[str]], caption: str) -> str:
    table = pd.DataFrame(rows[1:], columns=rows[0]).to_html(index=False, border=0)
    head = f'<!doctype html>\n<meta charset="utf-8">\n<style>{STYLE}</style>'
    return f"{head}\n<p>{html.escape(caption)}</p>\n{table}\n"

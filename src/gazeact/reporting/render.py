"""A tidy table, written together with renderings in the paper's shape."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from gazeact.config.study import BASELINES
from gazeact.reporting.markup import write_csv, write_renderings
from gazeact.reporting.provenance import Provenance
from gazeact.reporting.tables import FALLBACK, Tabulator

HEADINGS = {
    "accuracy": "Accuracy (%)",
    "mean_class_accuracy": "Mean class accuracy (%)",
    "map": "mAP (%)",
    "normalised_auc": "Normalised AUC",
    "shuffled_auc": "sAUC",
    "mean_iou": "Mean IoU",
}
POINTS = {
    "none": "its labels",
    "recorded": "recorded gaze",
    "simulated": "simulated gaze",
    "boxes": "points in annotated boxes (a stand-in)",
    "predicted": "points drawn from predicted saliency (a stand-in)",
}


def write_table(
    rows: pd.DataFrame,
    source: Tabulator,
    paths: Sequence[Path],
    details: Mapping[str, Mapping[str, str]] | None = None,
) -> None:
    """Write to a CSV path, then the renderings' paths. `details` adds columns for each method."""
    write_sections([(rows, source)], paths, details)


def write_sections(
    sections: Sequence[tuple[pd.DataFrame, Tabulator]],
    paths: Sequence[Path],
    details: Mapping[str, Mapping[str, str]] | None = None,
) -> None:
    """Write a table that has rows from several data sets, which the renderings set side by side."""
    cells: dict[str, dict[str, str]] = {}
    for rows, source in sections:
        where = f" on {source.provenance.dataset}" if len(sections) > 1 else ""
        if len(sections) > 1 and "features" in rows:
            where += f", {rows['features'].iloc[0]}"
        for name, method, heading, text in _cells(rows, source):
            own = cells.setdefault(name, {"Method": name, **(details or {}).get(method, {})})
            own[heading + where] = text

    title = source.paper.title.format(points=POINTS[source.provenance.points])
    data = "; ".join(supervised_by(each.provenance) for _, each in sections)
    confidence = f"{source.intervals.confidence:.0%}"
    caption = f"{title}, {data}. In brackets: {confidence} bootstrap intervals over clips."
    for rows, source in sections:
        if source.table == "table3" and "human" not in set(rows["method"]):
            caption += f" Normalised AUC needs two observers; {source.provenance.dataset} has one."
    write_csv(pd.concat([rows for rows, _ in sections]), paths[0])
    shaped = pd.DataFrame(list(cells.values())) if cells else pd.DataFrame(columns=["Method"])
    write_renderings(shaped.fillna(""), caption, paths[1:])


def _cells(rows: pd.DataFrame, source: Tabulator) -> Iterator[tuple[str, str, str, str]]:
    """The row's name, the method, the column's heading and the text of each cell."""
    paper, quoting = source.paper, None
    shown = rows[rows["metric"].isin(paper.shown)] if paper.shown else rows
    for row in shown.to_dict("records"):
        name = paper.names.get(row["method"], row["method"])
        name = name.format(points=POINTS[source.provenance.points])
        name += "".join(row["gaze"].partition(FALLBACK)[1:])
        name += (
            f", {row['sampling']}" if "sampling" in row and row["method"] not in BASELINES else ""
        )
        heading = HEADINGS.get(row["metric"], row["metric"].upper())
        heading += f" ({row['split']})" if "split" in row else ""
        quoting = heading if pd.notna(row["published"]) else quoting
        yield name, row["method"], heading, cell_text(row)
    if quoting:
        yield from ((name, "", quoting, f"quoted: {v:g}") for name, v in paper.quoted.items())


def cell_text(row: Mapping[Any, Any]) -> str:
    """A figure with its interval, and the paper's if there is one."""
    digits = 1 if "%" in HEADINGS.get(row["metric"], "") else 3
    text = "{value:.{0}f} ({ci_low:.{0}f}–{ci_high:.{0}f})".format(digits, **row)
    return f"{text}; quoted: {row['published']:g}" if pd.notna(row["published"]) else text


def supervised_by(provenance: Provenance) -> str:
    """The part of a caption that names the data."""
    elsewhere = f" (saliency: {provenance.saliency})" if provenance.saliency else ""
    return f"on {provenance.dataset}, supervised by {POINTS[provenance.points]}{elsewhere}"

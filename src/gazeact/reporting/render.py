"""A tidy table, written together with renderings in the paper's shape."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import pandas as pd

from gazeact.reporting.markup import write_csv, write_renderings
from gazeact.reporting.papers import TABLES
from gazeact.reporting.provenance import Provenance
from gazeact.reporting.tables import FALLBACK, Tabulator

HEADINGS = {
    "accuracy": "Accuracy (%)",
    "mean_class_accuracy": "Mean class accuracy (%)",
    "map": "mAP (%)",
    "shuffled_auc": "sAUC",
    "mean_iou": "Mean IoU",
}
POINTS = {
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
    """Write to a CSV, a Markdown and a LaTeX path. `details` adds columns for each method."""
    paper, provenance = TABLES[source.table], source.provenance
    points = POINTS[provenance.points]
    cells: dict[str, dict[str, str]] = {}
    for row in rows.to_dict("records"):
        name = paper.names.get(row["method"], row["method"]).format(points=points)
        name += "".join(row["gaze"].partition(FALLBACK)[1:])
        heading = HEADINGS.get(row["metric"], row["metric"].upper())
        digits = 1 if "%" in heading else 3
        heading += f" ({row['split']})" if "split" in row else ""
        text = "{value:.{0}f} ({ci_low:.{0}f}–{ci_high:.{0}f})".format(digits, **row)
        if pd.notna(row["published"]):
            text += f"; quoted: {row['published']:g}"
        cells.setdefault(name, {"Method": name, **(details or {}).get(row["method"], {})})
        cells[name][heading] = text
    if provenance.replication:
        cells |= {k: {"Method": k, heading: f"quoted: {v:g}"} for k, v in paper.quoted.items()}

    caption = (
        f"{paper.title.format(points=points)}, {supervised_by(provenance)}. "
        f"In brackets: {source.intervals.confidence:.0%} bootstrap intervals over clips."
    )
    write_csv(rows, paths[0])
    shaped = pd.DataFrame(list(cells.values())) if cells else pd.DataFrame(columns=["Method"])
    write_renderings(shaped.fillna(""), caption, paths[1:])


def supervised_by(provenance: Provenance) -> str:
    """The part of a caption that names the data."""
    elsewhere = f" (saliency: {provenance.saliency})" if provenance.saliency else ""
    return f"on {provenance.dataset}, supervised by {POINTS[provenance.points]}{elsewhere}"

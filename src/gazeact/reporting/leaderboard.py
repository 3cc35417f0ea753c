"""The papers' methods and ours, in one table."""

import pandas as pd

from gazeact.config.thesis import Intervals
from gazeact.labels import Labels
from gazeact.reporting.entries import Entry
from gazeact.reporting.render import HEADINGS, cell_text
from gazeact.reporting.sweeps import best_points
from gazeact.reporting.tables import COLUMNS, Tabulator
from gazeact.tablestore import read_table
from gazeact.workflow.usage import cpu_seconds


def entry_rows(entry: Entry, intervals: Intervals, seed: int) -> pd.DataFrame:
    """The figures of one stored result on the test clips, with the CPU time behind them."""
    source, labels = (
        Tabulator(entry.table, entry.provenance, intervals, seed),
        Labels.load(entry.labels),
    )
    method, seconds = entry.path.stem, cpu_seconds(entry.path)
    if entry.kind == "predictions":
        rows = source.recognition({method: entry.path}, labels.test, entry.metric or labels.metric)
    elif entry.kind == "saliency":
        scores = read_table(entry.path, "saliency scores", "scores").set_index("clip")
        rows = source.means({method: scores.loc[labels.test.clips]}, split="test")
    elif entry.kind == "boxes":
        rows = source.box_overlaps(entry.path)
        seconds = float("nan")  # that of the method's other row
    else:
        rows = best_points(read_table(entry.path, "sweep", "rows"), "training_folds", False)
        points = (rows["method"] + rows["coverage"].map("-{:g}".format)).replace(
            "baseline-1", "all"
        )
        folders = entry.labels.parent / "sweep" / rows["descriptor"]
        rows = rows.assign(
            cpu_seconds=[cpu_seconds(f / f"{p}.h5") for f, p in zip(folders, points, strict=True)]
        )
        return rows.assign(method=rows["descriptor"] + "_" + rows["method"])[
            [*COLUMNS, "cpu_seconds"]
        ]
    return rows[COLUMNS].assign(method=entry.prefix + rows["method"], cpu_seconds=seconds)


def shaped(rows: pd.DataFrame) -> pd.DataFrame:
    """Text for a rendering: a line for each data set and method, and a column for each metric."""
    shown = rows[~rows["metric"].isin(["sim", "kl"])]
    shown = shown.assign(
        text=[cell_text(row) for row in shown.to_dict("records")],
        heading=[HEADINGS.get(metric, metric.upper()) for metric in shown["metric"]],
    )
    by = ["dataset", "method"]
    cells = shown.pivot_table("text", by, "heading", "first", sort=False).fillna("")
    lines = shown.groupby(by, sort=False).first()
    cells = cells.loc[lines.index].assign(Gaze=lines["gaze"])
    cells["CPU (s)"] = lines["cpu_seconds"].map("{:.0f}".format, "ignore").fillna("")
    return cells.reset_index().rename(columns={"dataset": "Data set", "method": "Method"})

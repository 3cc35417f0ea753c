"""Charts of the pruning sweep."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from gazeact.config.pruning import MASKS

LINES = {"mask_only": "C0o-", "concatenation": "C3s-", "mkl": "C2^-"}


def plot_coverage(figure: Figure, rows: pd.DataFrame) -> None:
    """Figures 2 to 4: mAP against coverage, with a row a mask and a column a descriptor."""
    masks = [mask for mask in rows["method"].unique() if mask != "baseline"] or ["baseline"]
    kinds = rows["descriptor"].unique()
    figure.set_size_inches(3.2 * len(kinds) + 1, 2 * len(masks) + 0.6)
    panels = figure.subplots(len(masks), len(kinds), sharex=True, sharey="col", squeeze=False)
    for (row, column), axes in np.ndenumerate(panels):
        own = rows[rows["descriptor"] == kinds[column]].sort_values("coverage")
        for name, line in own[own["method"] == masks[row]].groupby("combination"):
            axes.plot(100 * line["kept"], line["value"], LINES[name], label=name, markersize=4)
        baseline = own.loc[own["method"] == "baseline", "value"].item()
        axes.axhline(baseline, color="grey", linestyle="--", label="unpruned")
        axes.set_title(f"{masks[row]}, {kinds[column]}", fontsize=9)
    figure.supxlabel("descriptors kept (%)")
    figure.supylabel("mAP (%)")
    panels[0, 0].legend(fontsize=7)


def plot_cost(figure: Figure, rows: pd.DataFrame) -> None:
    """mAP of each mask alone against the CPU time of extraction and encoding."""
    kinds = rows.groupby("descriptor", sort=False)
    panels = figure.subplots(1, len(kinds), squeeze=False)[0]
    for axes, (kind, own) in zip(panels, kinds, strict=True):
        for mask, line in own.sort_values("coverage").groupby("method"):
            style = "k*" if mask == "baseline" else f"C{MASKS.index(mask)}.-"
            axes.plot(line["cpu_ms_per_frame"], line["value"], style, label=mask)
        axes.set(title=kind, xlabel="CPU time (ms a frame)", xlim=(0, None))
    panels[0].set_ylabel("mAP (%)")
    panels[0].legend(fontsize=7)

"""Charts: the λ sweep, the confusion matrix and training curves."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

import matplotlib
import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from gazeact.storage import atomic

STYLE = {
    "axes.spines.right": False,
    "axes.spines.top": False,
    "font.size": 9,
    "legend.frameon": False,
    "text.parse_math": False,  # names from users' files stay text
}
SWEEP_LINES = {
    "optimised": ("C0o-", "after optimisation"),
    "initial_weights": ("C2s-.", "initial weights, boxes searched"),
    "initial_boxes": ("C3--", "initial weights and boxes"),
}


@contextmanager
def drawing(path: Path, title: str, size: tuple[float, float]) -> Iterator[Figure]:
    """A figure of `size` inches that is saved when the block ends."""
    with matplotlib.rc_context(STYLE), atomic(path) as scratch:  # type: ignore[arg-type]
        figure = Figure(size, layout="constrained")
        figure.suptitle(title)
        yield figure
        figure.savefig(scratch, dpi=150)


def plot_sweep(figure: Figure, sweep: pd.DataFrame) -> None:
    """Figure 29."""
    axes = figure.subplots()
    for column, (style, label) in SWEEP_LINES.items():
        axes.plot(sweep["lambda"], sweep[column], style, label=label)
    chosen, metric = sweep.loc[sweep["chosen"], ["lambda", "metric"]].iloc[0]
    axes.axvline(chosen, color="grey", linewidth=0.8, label="λ chosen on training clips")
    axes.set(xlabel="λ", ylabel=f"{metric.replace('_', ' ')} on test clips (%)")
    axes.legend()


def plot_confusion(figure: Figure, matrix: np.ndarray, classes: Sequence[str]) -> None:
    """Table 9 as a picture."""
    axes = figure.subplots()
    axes.imshow(matrix, cmap="Blues", vmin=0, vmax=100)
    axes.set_xticks(range(len(classes)), classes, rotation=45, ha="right")
    axes.set_yticks(range(len(classes)), classes)
    axes.set(xlabel="predicted", ylabel="true")
    for (row, column), value in np.ndenumerate(matrix):
        if value > 0:
            colour = "white" if value > 50 else "black"
            axes.text(column, row, f"{value:.0f}", ha="center", va="center", color=colour)


def plot_training(figure: Figure, histories: Mapping[str, pd.DataFrame]) -> None:
    """Each network's loss and accuracy on its training cuboids."""
    for axes, measure in zip(figure.subplots(1, 2), ("loss", "accuracy"), strict=True):
        for name, history in histories.items():
            axes.plot(history["epoch"], history[measure], label=name)
        axes.set(xlabel="epoch", ylabel=f"{measure} on training cuboids")
    axes.legend()

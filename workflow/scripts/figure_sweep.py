"""Figure 29: the effect of λ."""

from pathlib import Path

import pandas as pd

from gazeact.reporting.plots import drawing, plot_sweep


def main(dataset: str, sweep: Path, output: Path) -> None:
    with drawing(output, f"The weight of saliency, on {dataset}", (6, 4)) as figure:
        plot_sweep(figure, pd.read_csv(sweep))

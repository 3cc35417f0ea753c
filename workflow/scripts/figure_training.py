"""Training curves."""

from pathlib import Path

import pandas as pd

from gazeact.networks.model import load
from gazeact.reporting.plots import drawing, plot_training


def main(models: list[Path], output: Path) -> None:
    histories = {f"{p.stem} on {p.parent.name}": pd.DataFrame(load(p).history) for p in models}
    with drawing(output, "Training", (8, 3.5)) as figure:
        plot_training(figure, histories)

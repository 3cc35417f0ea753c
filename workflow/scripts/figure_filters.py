"""Figure 17: the basis vectors of ICA beside those of tICA, each on its lattice."""

from pathlib import Path

from gazeact.reporting.pictures import lattice, show
from gazeact.reporting.plots import drawing
from gazeact.storage import read_hdf5


def main(dataset: str, banks: Path, output: Path) -> None:
    with (
        read_hdf5(banks, "filter banks") as file,
        drawing(output, f"Basis vectors learnt on {dataset}", (11, 5.9)) as figure,
    ):
        for axes, title in zip(figure.subplots(1, 2), ("ICA", "tICA"), strict=True):
            show(axes, lattice(file[title.lower()]["basis"][:]), title)

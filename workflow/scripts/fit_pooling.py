"""Fit the SVM on tICA features, then learn their pooling with it."""

import logging
from pathlib import Path

import numpy as np

from gazeact.config.images import PatchSvm, Tica
from gazeact.sampling import BLOCK
from gazeact.storage import read_hdf5
from gazeact.subspaces import torus_pooling
from gazeact.tica.filters import energies
from gazeact.tica.model import TicaSaliency
from gazeact.tica.pooling import learn_pooling


def main(
    banks: Path, patches: Path, tica: Tica, svm: PatchSvm, settings: dict, outputs: list[Path]
) -> None:
    with read_hdf5(banks, "filter banks") as bank, read_hdf5(patches, "cuboids") as file:
        filters, labels, pixels = (
            bank["tica/filters"][:],
            2 * file["labels"][:] - 1,
            file["cuboids"],
        )
        blocks = [energies(filters, pixels[i : i + BLOCK]) for i in range(0, len(labels), BLOCK)]
    near = torus_pooling(tica.lattice, tica.neighbourhood)
    fixed, learnt, costs = learn_pooling(near, np.concatenate(blocks), labels, svm)
    logging.getLogger("gazeact").info("the objective fell from %g to %g", costs[0], costs[-1])
    for model, output, history in zip((fixed, learnt), outputs, (costs[:1], costs), strict=True):
        saliency = TicaSaliency(filters, model.pooling, model.weights, model.bias)
        saliency.save(output, settings, c=model.c, objective=history)

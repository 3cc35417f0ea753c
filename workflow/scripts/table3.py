"""Table 3: saliency prediction in images, for each data set and sampling protocol."""

from pathlib import Path

import pandas as pd

from gazeact.config.images import IMAGE_METHODS, model_name
from gazeact.config.study import BASELINES
from gazeact.config.thesis import Intervals
from gazeact.reporting.provenance import Provenance
from gazeact.reporting.render import write_sections
from gazeact.reporting.tables import Tabulator
from gazeact.tablestore import read_table


def main(
    scores: list[Path],
    samplings: dict[str, list[str]],
    provenances: list[Provenance],
    intervals: Intervals,
    seed: int,
    outputs: list[Path],
) -> None:
    sections = []
    for provenance in provenances:
        source, rows = Tabulator("table3", provenance, intervals, seed), []
        own = {
            path.stem: read_table(path, "saliency scores", "scores").set_index("clip")
            for path in scores
            if path.parts[-3] == provenance.dataset
        }
        for sampling in samplings[provenance.dataset]:
            methods = {method: own[model_name(method, sampling)] for method in IMAGE_METHODS}
            methods |= {method: own[method] for method in BASELINES}
            rows.append(source.means(methods, sampling=sampling))
            rows.append(source.normalised_aucs(methods, own["human"]["auc"], sampling=sampling))
        sections.append((pd.concat(rows), source))
    write_sections(sections, outputs)

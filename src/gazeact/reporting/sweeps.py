"""The pruning sweep as tables: every point, the best of each mask, and paired tests."""

from collections.abc import Sequence
from itertools import combinations
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.stats import wilcoxon

from gazeact.config.pruning import COMBINATIONS, GAZE_MASKS
from gazeact.config.thesis import Intervals
from gazeact.encoding.masks import parse_point
from gazeact.labels import Labels
from gazeact.recognition.predictions import read_predictions
from gazeact.recognition.scores import mean_average_precision
from gazeact.reporting.intervals import estimate_map
from gazeact.reporting.papers import TABLES
from gazeact.reporting.provenance import Provenance
from gazeact.reporting.tables import COLUMNS

POINT = ["descriptor", "method", "coverage"]


def sweep_rows(
    points: Sequence[Path],
    labels: Labels,
    provenance: Provenance,
    variant: str,
    intervals: Intervals,
    seed: int,
) -> pd.DataFrame:
    """A row for each combination of each stored point, which lies in a folder named by its kind."""
    rows, eleven = [], variant == "eleven_point"
    gaze = dict.fromkeys(GAZE_MASKS, provenance.points) | {"learned": provenance.saliency}
    for path in points:
        stored, (mask, coverage) = read_predictions(path), parse_point(path.stem)
        for name in filter(stored.__contains__, COMBINATIONS):
            validation = stored[f"{name}_validation"], labels.train.targets
            rows.append(
                estimate_map(stored[name], labels.test.targets, eleven, intervals, seed)
                | {"dataset": provenance.dataset, "method": mask, "metric": "map"}
                | {"gaze": gaze.get(mask, "none"), "published": np.nan}
                | {"descriptor": path.parent.name, "coverage": coverage, "combination": name}
                | {"kept": stored["kept"][0], "ap": variant}
                | {"validation": mean_average_precision(*validation, eleven)}
            )
    table = pd.DataFrame(rows)
    return table[[*COLUMNS, *table.columns.drop(COLUMNS)]]


def best_points(rows: pd.DataFrame, chosen_on: str, replication: bool) -> pd.DataFrame:
    """For each descriptor and mask, the row that is best on `test` or on `training_folds`."""
    score = rows["value" if chosen_on == "test" else "validation"].fillna(0)
    best = rows.loc[score.groupby([rows["descriptor"], rows["method"]], sort=False).idxmax()]
    published = TABLES["table1"].published if replication and chosen_on == "test" else {}
    keys = zip(best["method"], best["descriptor"], strict=True)
    return best.assign(chosen_on=chosen_on, published=[published.get(k, np.nan) for k in keys])


def paired_tests(rows: pd.DataFrame) -> pd.DataFrame:
    """Wilcoxon's two-sided signed-rank test between combinations, over all masked points."""
    masked = rows[rows["method"] != "baseline"]
    values = masked.pivot(index=POINT, columns="combination", values="value")
    tests = []
    for second, first in combinations(COMBINATIONS if len(values) else (), 2):
        gains = (values[first] - values[second]).dropna()
        p = wilcoxon(gains).pvalue if gains.any() else 1.0
        tests.append((first, second, len(gains), gains.mean(), p))
    return pd.DataFrame(tests, columns=["first", "second", "pairs", "mean_gain", "p"])


def shaped(rows: pd.DataFrame, by: list[str]) -> pd.DataFrame:
    """Text for a rendering: a line for each value of `by`, and a column for each descriptor."""
    text = rows.apply(lambda row: "{value:.1f} ({ci_low:.1f}–{ci_high:.1f})".format(**row), axis=1)
    text += rows["published"].map(lambda value: f"; quoted: {value:g}" if value > 0 else "")
    cells = rows.assign(text=text).pivot_table("text", by, "descriptor", "first", sort=False)
    return cells.reset_index().astype(str)

"""Tidy tables: one measured figure a row."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from gazeact.config.thesis import Intervals
from gazeact.labels import Labels
from gazeact.recognition.predictions import read_predictions
from gazeact.recognition.scores import METRICS
from gazeact.reporting.intervals import estimate, estimate_map
from gazeact.reporting.papers import Key, PaperTable, paper_table
from gazeact.reporting.provenance import Provenance
from gazeact.tablestore import read_table

COLUMNS = [
    "dataset",
    "method",
    "metric",
    "value",
    "ci_low",
    "ci_high",
    "n_test",
    "gaze",
    "published",
]
FALLBACK = "; no points, so a grid voted, in "
WITHOUT_SALIENCY = ("vote_all", "vote_gaze", "no_box", "central_weights", "uniform_weights")


@dataclass(frozen=True)
class Tabulator:
    """Makes the rows of one of `papers.TABLES`."""

    table: str
    provenance: Provenance
    intervals: Intervals
    seed: int

    @property
    def paper(self) -> PaperTable:
        """What the paper prints for this data set."""
        return paper_table(self.table, self.provenance.known_as)

    def recognition(
        self, predictions: Mapping[str, Path], test: Labels, metric: str
    ) -> pd.DataFrame:
        """A row for each method's stored predictions."""
        rows = []
        for method, path in predictions.items():
            stored, row = read_predictions(path), self._row(method, metric, method)
            if missing := np.sum(stored.get("without_points", 0)):
                row["gaze"] += f"{FALLBACK}{missing} of the clips"
            scores, resampling = stored["scores"], (self.intervals, self.seed)
            if metric == "map":
                rows.append(row | estimate_map(scores, test.targets, False, *resampling))
            else:
                rows.append(row | estimate(METRICS[metric], [scores, test.targets], *resampling))
        return pd.DataFrame(rows, columns=COLUMNS)

    def means(self, by_clip: Mapping[str, pd.DataFrame], **extra: str) -> pd.DataFrame:
        """A row for the mean of each column of each method's table of clips."""
        rows = [
            self._row(method, str(metric), (method, str(metric), *extra.values()))
            | estimate(np.mean, [values.dropna().to_numpy()], self.intervals, self.seed)
            for method, table in by_clip.items()
            for metric, values in table.items()
            if values.notna().any()
        ]
        return pd.DataFrame(rows, columns=COLUMNS).assign(**extra)

    def box_overlaps(self, boxes: Path) -> pd.DataFrame:
        """A row for each method's stored boxes: the IoU, over frames and then over clips."""
        by_method = read_table(boxes, "boxes", "inferred").groupby("method", sort=False)
        means = {str(k): own.groupby("clip")["iou"].mean() for k, own in by_method}
        return self.means({method: each.to_frame("mean_iou") for method, each in means.items()})

    def normalised_aucs(
        self, by_clip: Mapping[str, pd.DataFrame], human: pd.Series, **extra: str
    ) -> pd.DataFrame:
        """A row for each method's mean AUC over the observers', on the clips that have both."""
        rows, metric, known = [], "normalised_auc", human.notna()
        for method, table in by_clip.items() if known.any() else ():
            arrays = [table["auc"][known].to_numpy(), human[known].to_numpy()]
            ratio = estimate(lambda a, b: a.mean() / b.mean(), arrays, self.intervals, self.seed)
            rows.append(self._row(method, metric, (method, metric, *extra.values())) | ratio)
        return pd.DataFrame(rows, columns=COLUMNS).assign(**extra)

    def _row(self, method: str, metric: str, key: Key) -> dict[str, Any]:
        uses_saliency = method not in WITHOUT_SALIENCY and self.table != "table7"
        published = self.paper.published if self.provenance.replication else {}
        return {
            "dataset": self.provenance.dataset,
            "method": method,
            "metric": metric,
            "gaze": "none" if method.startswith("bow_") else self.provenance.gaze(uses_saliency),
            "published": published.get(key, np.nan),
        }

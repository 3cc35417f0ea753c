"""The papers' tables: their rows, and the figures that they print."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from gazeact.config.images import IMAGE_METHODS

Key = str | tuple[str, ...]  # a method, or a method with the values that pick its column


@dataclass(frozen=True)
class PaperTable:
    """`published` holds the paper's own results, and `quoted` those that it cites."""

    title: str
    names: Mapping[str, str] = field(default_factory=dict)
    published: Mapping[Key, float] = field(default_factory=dict)
    quoted: Mapping[str, float] = field(default_factory=dict)
    shown: tuple[str, ...] = ()  # the metrics of the renderings; by default all


def paper_table(table: str, known_as: str = "") -> PaperTable:
    """A table, with the figures of one of its data sets."""
    return replace(TABLES[table], **_BY_DATASET.get((table, known_as), {}))


def _table3(metric: str, figures: Mapping[str, tuple[float, ...]]) -> dict[Key, float]:
    return {
        (method, metric, sampling): value
        for sampling, values in figures.items()
        for method, value in zip(IMAGE_METHODS, values, strict=False)
    }


def _table4(method: str, *values: float) -> dict[Key, float]:
    columns = [(metric, split) for split in ("test", "all") for metric in ("auc", "cc")]
    return {(method, *column): value for column, value in zip(columns, values, strict=True)}


_TABLE7 = (85.11, 85.11, 76.60, 78.72, 78.72, 78.72, 78.72, 74.47, 72.34, 68.09, 68.09)

_TABLE1 = {  # for HOGHOF, trajectories and ISA
    "baseline": (50.3, 57.9, 52.3),
    "central": (52.3, 60.0, 54.2),
    "peripheral": (48.2, 57.2, 52.7),
    "analytical": (52.1, 59.4, 54.4),
    "random": (51.0, 58.0, 52.9),
    "empirical": (54.5, 61.9, 55.2),
    "offset_empirical": (50.8, 57.4, 52.6),
}

TABLES = {
    "table1": PaperTable(
        "Best mAP of each mask",
        published={
            (mask, kind): value
            for mask, values in _TABLE1.items()
            for kind, value in zip(("hoghof", "trajectories", "isa"), values, strict=True)
        },
    ),
    "table3": PaperTable(
        "Saliency prediction in images",
        {
            "tica_svm": "tICA and linear SVM",
            "learned_pooling": "Learned pooling",
            "cnn_2d": "2D CNN",
            "centre_prior": "Centre prior",
            "human": "Human agreement",
        },
        shown=("auc", "normalised_auc"),
    ),
    "table4": PaperTable(
        "Saliency prediction in video",
        {
            "2d_patches": "2D on patches",
            "2d_cuboids": "2D on cuboids",
            "3d_cuboids": "3D on cuboids",
            "centre_prior": "Centre prior",
            "human": "Human agreement",
        },
        _table4("2d_patches", 0.8149, 0.3050, 0.8279, 0.3231)
        | _table4("2d_cuboids", 0.8221, 0.3170, 0.8353, 0.3375)
        | _table4("3d_cuboids", 0.8336, 0.3512, 0.8500, 0.3734),
    ),
    "table6": PaperTable(
        "Majority voting",
        {
            "vote_all": "Voting, no saliency",
            "vote_predicted": "Voting, predicted saliency",
            "vote_gaze": "Voting at {points}",
            "bow_global": "Global BoW",
            "bow_spatial": "BoW, spatial split",
            "bow_temporal": "BoW, temporal split",
        },
        {
            "vote_all": 64.31,
            "vote_predicted": 74.17,
            "vote_gaze": 85.00,
            "bow_global": 64.29,
            "bow_spatial": 65.95,
            "bow_temporal": 69.64,
        },
    ),
    "table7": PaperTable(
        "Action networks, by voting at {points}",
        published={f"network_{index}": value for index, value in enumerate(_TABLE7)},
    ),
    "table8": PaperTable(
        "The SVM with latent boxes",
        {
            "no_box": "No box",
            "lambda_inf": "λ = ∞",
            "lambda_0": "λ = 0",
            "lambda_cv": "λ by cross-validation",
            "latent_svm": "Latent SVM",
        },
        {
            "no_box": 67.62,
            "lambda_inf": 79.05,
            "lambda_0": 66.31,
            "lambda_cv": 83.57,
            "latent_svm": 68.57,
        },
        {  # numbered as in the thesis's bibliography
            "Lan et al. [104]": 73.1,
            "Shapovalova et al. [105]": 75.3,
            "Raptis et al. [85]": 79.4,
            "Jain et al. [149]": 80.24,
            "Shapovalova et al. [74], 1 region": 77.98,
            "Shapovalova et al. [74], 2 regions": 82.14,
            "Ma et al. [150]": 81.7,
            "Ma et al. [151]": 89.4,
            "Lu et al. [152]": 93.6,
            "Jain et al. [153]": 74.4,
            "Gkioxari et al. [154]": 75.8,
            "Lan et al. [155]": 83.6,
        },
    ),
    "leaderboard": PaperTable("Leaderboard"),
    "box_overlap": PaperTable("Overlap of inferred and annotated boxes"),
}

_BY_DATASET: dict[tuple[str, str], dict[str, Any]] = {
    ("table3", "mit1003"): {
        "published": _table3(
            "normalised_auc", {"20/70": (0.790, 0.811, 0.823), "1/70": (0.803, 0.812, 0.823)}
        ),
        "quoted": {
            "Linear integration [23, 39]": 0.776,
            "Linear integration, optimal weights [37]": 0.792,
            "Nonlinear integration [2]": 0.876,
        },
    },
    ("table3", "toronto"): {
        "published": _table3("normalised_auc", {"20/70": (0.841, 0.857), "1/70": (0.850, 0.860)}),
        "quoted": {
            "Linear integration [23, 39]": 0.828,
            "Linear integration, optimal weights [37]": 0.834,
            "Itti et al. [23]": 0.828,
            "Nonlinear integration [2]": 0.916,
        },
    },
    ("table3", "kienzle"): {
        "published": _table3("auc", {"fixations": (0.654, 0.655)}),
        "quoted": {"Itti et al. [23]": 0.620, "Centre-surround patterns [35]": 0.640},
    },
    ("table8", "olympic_sports"): {
        "published": {
            "no_box": 60.45,
            "lambda_inf": 67.16,
            "lambda_0": 59.7,
            "lambda_cv": 64.18,
            "latent_svm": 61.19,
        },
        "quoted": {
            "Niebles et al. [133]": 72.1,
            "Laptev et al. [156]": 62.0,
            "Ni et al. [86]": 92.3,
            "Peng et al. [84]": 93.8,
        },
    },
}

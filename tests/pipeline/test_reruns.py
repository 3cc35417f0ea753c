"""Each kind of edit schedules exactly the jobs that depend on it."""

import os
import shutil
from functools import reduce

import pytest
from pipeline.tiny import CONFIG

from gazeact.commands.places import HOME
from gazeact.config.study import BOW_METHODS, Config
from gazeact.datasets.records import Clip
from gazeact.workflow import batches
from gazeact.workflow.plan import FROZEN_CONFIG, Plan


def svm(*methods):
    """These rows of table 8, and all that is made from them."""
    jobs = {f"fit_svm:{method}" for method in methods}
    jobs |= {"table8", "locate", "box_overlap", "figure_boxes"}
    if "lambda_cv" in methods:
        jobs |= {"table9", "figure_confusion", "sweep_lambda", "figure_sweep"}
    return jobs


SEARCHING = ("lambda_0", "lambda_cv", "latent_svm")
SVMS = svm("no_box", "lambda_inf", *SEARCHING)
BOXED = svm("lambda_inf", *SEARCHING)
GATED = {"vote_on_grid:vote_predicted", "table6", "figure_maps"}
AT_POINTS = {"vote_at_points:network_0", "vote_at_points:network_1", "table6", "table7"}
SCORED = {"score_saliency:3d_cuboids", "table4"}
ALL_SCORED = SCORED | {"score_saliency:centre_prior", "score_saliency:human"}
SALIENCY_GRID = {"grid:3d_cuboids"} | GATED | SVMS - {"fit_svm:no_box"}
ACTION_GRID = {"grid:network_0", "vote_on_grid:vote_all"} | GATED | SVMS
SALIENCY_NET = (
    {"train:3d_cuboids", "dense_maps:3d_cuboids", "figure_training"} | SCORED | SALIENCY_GRID
)
SECOND_NET = {"train:network_1", "vote_at_points:network_1", "table7"}
ACTION_NETS = {"train:network_0", "dense_maps:network_0", "figure_training"}
ACTION_NETS |= SECOND_NET | AT_POINTS | ACTION_GRID
SALIENCY, ACTIONS = SALIENCY_NET | {"sample_saliency"}, ACTION_NETS | {"sample_actions"}
POINT_USERS = SALIENCY | ACTIONS | ALL_SCORED
FRAME_USERS = POINT_USERS | {"align_gaze"}
BAGS = {"table6", *(f"bag_of_words:{method}" for method in BOW_METHODS)}
WORDS = BAGS | {"codebook", "assign_words"}
VIDEO_USERS = FRAME_USERS | WORDS | {"decode", "describe"}

EDITS = {
    "seed": (1, POINT_USERS | WORDS),
    "device": ("cpu", SALIENCY_NET | ACTION_NETS),
    "precision": ("float32", SALIENCY_NET | ACTION_NETS),
    "datasets.own.sigma": (4, ALL_SCORED),
    "datasets.own.fps": (11, VIDEO_USERS | {"labels"}),
    "datasets.own.gaze": ("boxes", POINT_USERS - {"score_saliency:human"} | {"box_points"}),
    "datasets.unused": ({"layout": "table", "root": "elsewhere"}, set()),
    "use.video_saliency": ("own", set()),
    "video.height": (32, FRAME_USERS | {"decode"}),
    "stand_in.points_per_frame": (3, set()),
    "saliency.view.colour": (not Config().saliency.view.colour, SALIENCY),
    "saliency.sampling.per_clip": (7, SALIENCY),
    "saliency.non_fixation_distance": (1.5, SALIENCY),
    "saliency.networks.3d_cuboids.training.epochs": (2, SALIENCY_NET),
    "saliency.networks.3d_cuboids.architecture.hidden": (2, SALIENCY_NET),
    "actions.network": (
        "network_1",
        ACTION_GRID - {"grid:network_0"}
        | {"grid:network_1", "dense_maps:network_1", "figure_training"},
    ),
    "actions.view.motion": (not Config().actions.view.motion, ACTIONS),
    "actions.sampling.mirror": (False, ACTIONS),
    "actions.training.learning_rate": (0.2, ACTION_NETS),
    "actions.out_of_fold": (
        True,
        SVMS | {"sample_fold", "train_fold:network_0", "grid_out_of_fold:network_0"},
    ),
    "actions.networks.network_1.hidden": (3, SECOND_NET),
    "maps.stride": (2, {"dense_maps:3d_cuboids", "dense_maps:network_0", "figure_maps"} | SCORED),
    "maps.grid": ([9, 6, 2], SALIENCY_GRID | ACTION_GRID),
    "voting.threshold": (0.6, GATED),
    "voting.points_per_clip": (5, AT_POINTS),
    "latent_svm.lambdas": ([0, 1], svm("lambda_cv")),
    "latent_svm.cs": ([0.5], SVMS),
    "latent_svm.box": ([3, 2], BOXED),
    "latent_svm.widths": ([3], BOXED),
    "latent_svm.heights": ([3], BOXED),
    "latent_svm.pooling": ([1, 1], BOXED),
    "latent_svm.boxes": (2, BOXED),
    "latent_svm.smoothness": (1, BOXED),
    "latent_svm.folds": (3, SVMS),
    "latent_svm.iterations": (2, svm(*SEARCHING)),
    "latent_svm.solver": ("sgd", SVMS - {"fit_svm:latent_svm"}),
    "saliency_scores.frames_per_clip": (2, ALL_SCORED),
    "saliency_scores.smoothing": (0, SCORED),
    "intervals.resamples": (9, {"table4", "table6", "table7", "table8", "box_overlap"}),
    "intervals.confidence": (0.9, {"table4", "table6", "table7", "table8", "box_overlap"}),
    "datasets.own.shrink": (2, WORDS | {"describe"}),
    "descriptors.trajectories.stride": (7, WORDS | {"describe"}),
    "encoding.samples": (9, WORDS),
    "encoding.starts": (2, WORDS),
    "encoding.c": (9, BAGS),
    "pruning.encoder": ("fisher", set()),
    "figures.clips": (1, {"figure_maps", "figure_boxes"}),
}


def overlay(key, value):
    return reduce(lambda inner, name: {name: inner}, reversed(key.split(".")), value)


@pytest.mark.parametrize("key", EDITS)
def test_config_edit(built, key):
    value, expected = EDITS[key]
    assert built.scheduled(overlay=overlay(key, value)) == expected


def test_every_setting_is_among_the_edits():
    keys = {
        f"{name}.{key}" if key else name
        for name, section in Config().model_dump().items()
        for key in (section if isinstance(section, dict) else [""])
    }
    untried = {key for key in keys if not any(f"{edit}.".startswith(f"{key}.") for edit in EDITS)}
    # The other files of this folder edit the rest of these sections.
    sections = (
        "descriptors.",
        "encoding.",
        "pruning.",
        "images.",
        "transfer.",
        "recommended.",
        "use.",
    )
    assert {key for key in untried if not key.startswith(sections)} == {"saliency.network"}


def test_an_edit_that_is_undone_or_only_respelled_reruns_nothing(built):
    assert built.scheduled(overlay={"seed": 1})
    assert built.scheduled(overlay={"latent_svm": {"lambdas": [5.0, "0.0"]}}) == set()


def test_edits_are_seen_without_snakemakes_metadata(built):
    shutil.rmtree(built.path / ".snakemake")
    assert built.scheduled() == set()
    assert built.scheduled(overlay={"voting": {"threshold": 0.6}}) == GATED


@pytest.mark.parametrize(
    ("file", "expected"),
    [
        ("v3/0.png", VIDEO_USERS),
        ("fixations.csv", set()),  # a table counts by its rows
        ("clips.csv", set()),
    ],
)
def test_a_file_replaced_by_an_older_one(built, file, expected):
    os.utime(built.path / "my data" / file, (0, 0))
    assert built.scheduled() == expected


@pytest.mark.parametrize(
    ("old", "new", "trained"),
    [("v7,test,b", "v7,test,a", set()), ("v1,train,b", "v1,train,a", {"network_0", "network_1"})],
)
def test_a_corrected_label_trains_only_what_learnt_from_it(built, old, new, trained):
    clips = built.path / "my data/clips.csv"
    clips.write_text(clips.read_text().replace(old, new))
    jobs = built.scheduled()
    assert jobs > SVMS and "decode" not in jobs
    assert {job.removeprefix("train:") for job in jobs if job.startswith("train:")} == trained


@pytest.mark.parametrize(
    ("file", "expected"),
    [
        ("src/gazeact/recognition/solvers.py", SVMS),
        ("src/gazeact/saliency/metrics.py", ALL_SCORED),
        ("workflow/scripts/table6.py", {"table6"}),
        ("src/gazeact/cli.py", set()),
    ],
)
def test_code_edit_in_a_reinstalled_copy(built, tmp_path, file, expected):
    copy = tmp_path / "copy"
    for folder in ("src", "workflow", "config", "profiles"):
        shutil.copytree(HOME / folder, copy / folder, copy_function=shutil.copyfile)
    shutil.copyfile(HOME / "Snakefile", copy / "Snakefile")
    with (copy / file).open("a") as source:
        source.write("EDITED = True\n")
    built.environment["PYTHONPATH"] = str(copy / "src")
    assert built.scheduled() == expected


def test_adding_a_clip_disturbs_one_batch():
    clips = [Clip(f"clip {index}", HOME, "train") for index in range(300)]
    for count in range(250, 300):
        before, after = batches.split(clips[:count]), batches.split(clips[: count + 1])
        assert sum(members != after.get(name) for name, members in before.items()) <= 1
    assert sorted(clip.name for own in after.values() for clip in own) == sorted(
        c.name for c in clips
    )
    assert all(batches.members(clips, name) == own for name, own in after.items())


def test_a_cluster_job_keeps_the_config_that_its_run_began_with(fresh, monkeypatch):
    monkeypatch.chdir(fresh.path)
    monkeypatch.setenv(FROZEN_CONFIG, "")
    main = Plan.of(CONFIG, HOME, record=True)
    assert Plan.of(CONFIG | {"seed": 9}, HOME, record=False).config == main.config


def test_two_edits_at_once_schedule_what_each_would(built):
    with (built.path / "my data/boxes.csv").open("a") as boxes:
        boxes.write("clip 7,0,1,1,5,5\n")
    (built.path / "results/tables/table7.csv").unlink()
    jobs = built.scheduled(overlay={"voting": {"threshold": 0.6}})
    assert jobs == GATED | {"locate", "box_overlap", "figure_boxes", "table7"}

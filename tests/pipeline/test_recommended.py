"""The recommended models, from training to the commands that apply them."""

import io
import json
import shutil
import subprocess
import sys

import av
import cv2
import h5py
import numpy as np
import pandas as pd
import pytest
import yaml
from pipeline.tiny import CONFIG, Folder, build_once
from pretrained.tiny_networks import write_vit
from safetensors import safe_open

from gazeact.errors import InputError
from gazeact.recommended.actions import ActionModel
from gazeact.recommended.apply import predict, saliency
from gazeact.recommended.saliency import SaliencyModel

SETTINGS = {
    "backbone": {"name": "my backbone", "patches": 60, "seconds": 0.2},
    "readout": {"hidden": 16, "training": {"epochs": 25, "learning_rate": 0.01}},
    "fusion": {"folds": 3, "repeats": 1},
    "frames": 2,
    "latent_svm": {"lambdas": [5], "cs": [1]},
}
TARGETS = [
    "results/tables/leaderboard.csv",
    "results/models/actions.safetensors",
    "results/models/video_saliency.safetensors",
]


@pytest.fixture(scope="session")
def study(built_once, tmp_path_factory):
    def build(path):
        shutil.copytree(built_once, path)
        write_vit(path / "my backbone")
        (path / "study.yaml").write_text(yaml.safe_dump(CONFIG | {"recommended": SETTINGS}))
        Folder(path).run(*TARGETS)

    return Folder(build_once(tmp_path_factory, "recommended", build))


def model(study, name):
    return study.path / f"results/models/{name}.safetensors"


def write_video(path, length, size=(161, 91), rate=30):
    """A textured square crosses a textured ground."""
    rng = np.random.default_rng(0)
    ground = cv2.resize(rng.integers(110, 140, (20, 30, 3), np.uint8), size)
    square = rng.integers(0, 90, (30, 30, 3), np.uint8) + np.uint8([0, 0, 160])
    with av.open(path, "w") as file:
        stream = file.add_stream("ffv1", rate, width=size[0], height=size[1], pix_fmt="bgr0")
        for index in range(length):
            image = ground.copy()
            image[30:60, 2 * index : 2 * index + 30] = square
            file.mux(stream.encode(av.VideoFrame.from_ndarray(image, "bgr24")))
        file.mux(stream.encode())
    return path


def test_the_leaderboard_holds_the_papers_methods_and_ours(study):
    rows = study.table("leaderboard").set_index(["metric", "method"]).sort_index()
    recognition = rows.loc["mean_class_accuracy"]
    ours = {"recommended", "central_weights", "uniform_weights", "flexible_svm"}
    assert set(recognition.index) >= ours | {"vote_all", "lambda_cv"}
    assert recognition["value"]["recommended"] == 100
    assert recognition["gaze"]["uniform_weights"] == "none"
    assert rows["value"]["nss", "recommended"] > rows["value"]["nss", "centre_prior"] + 1
    assert rows["value"]["mean_iou", "recommended"] > 2 * rows["value"]["mean_iou", "no_box"]
    seconds = recognition["cpu_seconds"]
    assert rows["cpu_seconds"].notna().all() and seconds["vote_predicted"] > seconds["vote_all"]


def test_a_model_says_what_it_was_trained_on(study):
    with safe_open(model(study, "video_saliency"), "np") as file:
        found = json.loads(file.metadata()["trained_on"])
    assert found == [{"dataset": "own", "clips": 6, "gaze": "recorded"}]


def test_predict_prints_the_workflows_scores_and_boxes(study, tmp_path):
    videos = {"clip 6": "v6", "clip 7": "v7", "clip 8": "v8", "clip 9": "v9"}
    command = [sys.executable, "-m", "gazeact", "predict", *videos.values(), "--fps", "10"]
    command += ["--model", model(study, "actions"), "--overlay", tmp_path]
    printed = subprocess.check_output(command, cwd=study.path / "my data", text=True)
    rows = pd.read_csv(io.StringIO(printed))
    with h5py.File(study.path / "results/own/predictions/recommended.h5") as file:
        np.testing.assert_allclose(rows[["score_a", "score_b"]], file["scores"], atol=1e-5)
    assert rows["label"].tolist() == list("abab")
    boxes = pd.read_csv(study.path / "results/own/recommended/boxes.csv")
    stored = boxes.query("method == 'recommended' and clip == 'clip 6'")[["frame", *"xywh"]]
    assert all(box in json.loads(rows["boxes"][0]) for box in stored.round().to_numpy().tolist())
    with av.open(tmp_path / "v6.mp4") as file:
        assert len(list(file.decode(video=0))) == 6


def test_maps_of_any_input_follow_the_square(study, tmp_path):
    media = [write_video(tmp_path / "é long.mkv", 40), write_video(tmp_path / "one.mkv", 1)]
    cv2.imwrite(str(tmp_path / "dot.PNG"), np.zeros((1, 1, 3), np.uint8))
    media.append(tmp_path / "dot.PNG")
    saliency(media, model(study, "video_saliency"), tmp_path / "o.h5", overlay=tmp_path / "drawn")
    with h5py.File(tmp_path / "o.h5") as file:
        shapes = {name: each.shape for name, each in file.items()}
        peaks = file["é long.mkv"][:].max(axis=1).argmax(axis=1)
    assert shapes == {"é long.mkv": (40, 91, 161), "one.mkv": (1, 91, 161), "dot.PNG": (1, 1)}
    assert np.median(abs(peaks - 2 * np.arange(40) - 15)) < 15
    assert len(list((tmp_path / "drawn").iterdir())) == 3


def test_threads_change_no_prediction(study, tmp_path):
    video, loaded = write_video(tmp_path / "a.mkv", 40), ActionModel.load(model(study, "actions"))
    one, two = (predict(video, loaded, threads=threads)[0] for threads in (1, 2))
    assert one.scores == two.scores and one.boxes.equals(two.boxes)


def test_nothing_is_written_over_and_wrong_files_are_named(study, tmp_path):
    video, path = write_video(tmp_path / "a.mkv", 2), model(study, "video_saliency")
    for output in (video, path):
        with pytest.raises(InputError, match="would be written over"):
            saliency(video, path, output)
    with pytest.raises(InputError, match="not a gazeact action model"):
        predict(video, path)
    with pytest.raises(InputError, match=r"a\.mkv: cannot be read"):
        predict(video, video)
    write_vit(tmp_path / "other", "vit")
    with pytest.raises(InputError, match="not the weights"):
        SaliencyModel.load(path, tmp_path / "other")


@pytest.mark.parametrize(
    ("edit", "first", "spared"),
    [
        ({"fusion": {"ridges": [2]}}, "recognise", "summarise"),
        ({"readout": {"hidden": 8}}, "train_readout", "encode_keys"),
        ({"backbone": {"seconds": 0.3}}, "encode_keys", "track"),
    ],
)
def test_an_edit_reruns_from_its_stage(study, tmp_path, edit, first, spared):
    copy = Folder(shutil.copytree(study.path, tmp_path / "copy"))
    rules = {
        job.partition(":")[0] for job in copy.scheduled(*TARGETS, overlay={"recommended": edit})
    }
    assert {first, "leaderboard", "bundle_actions"} <= rules and not {spared, "train"} & rules

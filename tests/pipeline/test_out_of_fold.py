import h5py
import numpy as np

from gazeact.footage import open_footage
from gazeact.inference import Classifier
from gazeact.labels import Labels
from gazeact.recognition.folds import svm_folds
from gazeact.recognition.grids import read_grids

OVERLAY = {
    "actions": {"out_of_fold": True},
    "latent_svm": {"widths": [2, 3], "pooling": [2, 1], "boxes": 2, "smoothness": 0.5},
}


def test_flexible_boxes_train_on_outputs_of_networks_that_left_the_clip_out(built):
    built.run("results/figures/boxes.png", overlay=OVERLAY)
    own = built.path / "results/own"
    train = Labels.load(own / "labels.json").train
    grids, _ = read_grids(list(own.glob("grid_out_of_fold/network_0/*.h5")), [], train.clips)
    folds = svm_folds(train, 2, 0)
    for fold in (0, 1):
        with (
            h5py.File(own / f"folds/{fold}/cuboids/9x9x3.h5") as part,
            h5py.File(own / "cuboids/actions/9x9x3.h5") as whole,
        ):
            seen, every = ({each.tobytes() for each in f["cuboids"][:]} for f in (part, whole))
            assert seen < every
            assert len(part["labels"]) == len(whole["labels"]) * np.mean(folds != fold)
        model = built.path / f"results/models/own/folds/{fold}/network_0.safetensors"
        classifier = Classifier.load(model, "auto", "auto")
        with open_footage(own.glob("frames/train*.h5")) as footage:
            for name, grid in zip(train.clips[folds == fold], grids[folds == fold], strict=True):
                expected = classifier.on_grid(footage[name], (10, 6, 2))
                np.testing.assert_allclose(grid, expected, atol=1e-3)
    job = (built.path / "results/settings/fit_svm/own/lambda_cv/job.json").read_text()
    assert "grid_out_of_fold/network_0/train" in job and "grid/network_0/train" not in job
    with h5py.File(own / "predictions/lambda_cv.h5") as file:
        assert file["boxes"].shape == (4, 2, 4, 4)

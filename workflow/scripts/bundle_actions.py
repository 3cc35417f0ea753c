"""Put all that `gazeact predict` needs into one file."""

from pathlib import Path

from gazeact.config.thesis import LatentSvm
from gazeact.encoding import vocabulary
from gazeact.labels import Labels
from gazeact.recommended.actors import Actors
from gazeact.recommended.files import ACTION_MODEL, SALIENCY_MODEL, read_model, write_model
from gazeact.storage import read_hdf5


def main(
    dataset: str,
    labels: Path,
    saliency: Path,
    actors: Path,
    fisher: Path,
    classifier: Path,
    boxes: LatentSvm,
    settings: dict,
    output: Path,
) -> None:
    train = Labels.load(labels).train
    with read_model(saliency, SALIENCY_MODEL) as (about, parts):
        about["trained_on"].append({"dataset": dataset, "clips": len(train.clips), "gaze": "none"})
    with read_hdf5(classifier, "fused classifier") as file:
        parts["classifier"] = {name: array[:] for name, array in file["arrays"].items()}
    parts |= {name: dict(vars(encoder)) for name, encoder in vocabulary.load(fisher).items()}
    about |= {"classes": train.classes, "multi_label": train.multi_label, "boxes": dict(boxes)}
    write_model(output, ACTION_MODEL, settings, about, actors=vars(Actors.load(actors)), **parts)

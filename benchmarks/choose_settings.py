"""Cross-validate the settings that the thesis leaves open, on a data set's training clips alone.

Each fold becomes a study of its own, with the held-out training clips as its test split, and runs
through the real workflow. Each overlay is a line of YAML:

    python benchmarks/choose_settings.py study.yaml scratch '{}' 'latent_svm: {box: [7, 7]}'
"""

import argparse
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import pandas as pd
import yaml

from gazeact.config.study import parse_config, read_overlay
from gazeact.datasets.read import read_boxes, read_gaze
from gazeact.labels import Labels
from gazeact.recognition.selection import assign_folds
from gazeact.seeds import generator
from gazeact.study import Study

TABLES = ["results/tables/table6.csv", "results/tables/table8.csv"]


def write_folds(study_file: Path, scratch: Path, count: int) -> list[Path]:
    """A folder for each fold, holding a `table` data set of the training clips."""
    overlay = read_overlay(study_file)
    study = Study(parse_config(overlay))
    name = study.playing("actions")
    spec = study.dataset(name)
    clips = [clip for clip in study.clips(name) if clip.split == "train"]
    folds = assign_folds(Labels.of(clips), count, generator(0, "settings"))
    folders = [scratch / f"fold_{index}" for index in range(count)]
    for index, folder in enumerate(folders):
        if folder.exists():
            continue
        folder.mkdir(parents=True)
        rows = [
            (c.name, c.path.resolve(), "test" if fold == index else "train", "|".join(c.labels))
            for c, fold in zip(clips, folds, strict=True)
        ]
        table = pd.DataFrame(rows, columns=["clip", "path", "split", "label"])
        table.to_csv(folder / "clips.csv", index=False)
        for file, read in (("boxes.csv", read_boxes), ("fixations.csv", read_gaze)):
            if len(found := read(spec, clips)):
                found.to_csv(folder / file, index=False)
        origin = study.origin(name)
        overlay["datasets"][name] = {
            "layout": "table",
            "root": ".",
            "fps": clips[0].fps,
            "gaze": None if origin == "gaze" else origin,
        }
        (folder / "study.yaml").write_text(yaml.safe_dump(overlay))
    return folders


def score_fold(folder: Path, overlay: str, cores: int) -> pd.DataFrame:
    """Tables 6 and 8 of one fold."""
    (folder / "trial.yaml").write_text(overlay)
    command = [sys.executable, "-m", "gazeact", "run", *TABLES, "--cores", str(cores)]
    command += ["--configfile", "study.yaml", "trial.yaml"]
    with (folder / "run.log").open("w") as log:
        subprocess.run(command, cwd=folder, stdout=log, stderr=log, check=True)
    return pd.concat([pd.read_csv(folder / table) for table in TABLES])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("study", type=Path)
    parser.add_argument("scratch", type=Path)
    parser.add_argument("overlays", nargs="+")
    parser.add_argument("--folds", type=int, default=2)
    parser.add_argument("--cores", type=int, default=1, help="for each fold")
    options = parser.parse_args()
    folders = write_folds(options.study, options.scratch, options.folds)
    for overlay in options.overlays:
        with ThreadPoolExecutor() as pool:
            tables = pool.map(partial(score_fold, overlay=overlay, cores=options.cores), folders)
        scores = pd.concat(tables).groupby("method", sort=False)["value"].mean()
        scores["mean"] = scores.mean()
        print(overlay, *(f"{method} {value:.1f}" for method, value in scores.items()), flush=True)


if __name__ == "__main__":
    main()

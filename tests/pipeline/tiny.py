"""A study small enough to run through the whole workflow in a test."""

import os
import re
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path

import cv2
import numpy as np
import pandas as pd
import yaml
from filelock import FileLock

SMALL = {"cuboid": [9, 9, 3], "kernels": [[2, 2, 2]], "pools": [2], "filters": [4], "hidden": 6}
TRAINING = {"batch_size": 20, "learning_rate": 0.1, "epochs": 6}
CONFIG = {
    "datasets": {"own": {"layout": "table", "root": "my data", "fps": 10, "sigma": 3}},
    "use": {"actions": "own"},
    "video": {"height": 24},
    "saliency": {
        "networks": {
            "2d_patches": False,
            "2d_cuboids": False,
            "3d_cuboids": {"architecture": SMALL, "training": TRAINING},
        },
        "non_fixation_distance": 1,
    },
    "actions": {
        "training": TRAINING,
        "networks": {f"network_{i}": SMALL if i < 2 else False for i in range(11)},
    },
    "maps": {"grid": [10, 6, 2]},
    "latent_svm": {"lambdas": [0, 5], "cs": [1], "box": [2, 2]},
    "intervals": {"resamples": 50},
}
NAMES = ["007", "=it's é", *(f"clip {index}" for index in range(2, 10))]


def write_clips(root, names=NAMES):
    """A square, which everyone watches, crosses noise. Its colour gives the class."""
    rng, clips, fixations, boxes = np.random.default_rng(0), [], [], []
    for index, name in enumerate(names):
        (root / f"v{index}").mkdir(parents=True, exist_ok=True)
        left, top = rng.integers(4, 28, 2).tolist()
        for frame in range(2 if index == 9 else 6):
            image, x = rng.integers(110, 140, (48, 80, 3), np.uint8), left + 4 * frame
            image[top : top + 16, x : x + 16] = (255, 0, 0) if index % 2 else (0, 0, 255)
            cv2.imwrite(str(root / f"v{index}" / f"{frame}.png"), image)
            boxes.append((name, frame, x, top, 16, 16))
            for subject in range(4):
                at = rng.normal([x + 8, top + 8], 2)
                fixations.append((name, subject, frame / 10, (frame + 1) / 10, *at))
        clips.append((name, f"v{index}", "train" if index < 6 else "test", "ab"[index % 2]))
    for file, rows, columns in [
        ("clips", clips, "clip path split label"),
        ("fixations", fixations, "clip subject start end x y"),
        ("boxes", boxes, "clip frame x y w h"),
    ]:
        pd.DataFrame(rows, columns=columns.split()).to_csv(root / f"{file}.csv", index=False)


def build_once(factory, name, build):
    """A folder that `build` makes for whichever test process asks first."""
    base = factory.getbasetemp()
    path = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / name
    with FileLock(f"{path}.lock"):
        if not path.exists():
            build(path)
    return path


@dataclass
class Folder:
    """A study's folder, driven through the `gazeact` command."""

    path: Path
    environment: dict = field(default_factory=dict)

    @classmethod
    def new(cls, path):
        write_clips(path / "my data")
        (path / "study.yaml").write_text(yaml.safe_dump(CONFIG))
        return cls(path)

    def gazeact(self, *arguments, overlay=None):
        if overlay is not None:
            (self.path / "edit.yaml").write_text(yaml.safe_dump(overlay))
            arguments += ("--configfile", "study.yaml", "--configfile", "edit.yaml")
        return subprocess.run(
            [sys.executable, "-m", "gazeact", *arguments],
            cwd=self.path,
            env=os.environ | self.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    def run(self, *arguments, overlay=None):
        result = self.gazeact("run", *arguments, "--cores", "2", overlay=overlay)
        assert result.returncode == 0, result.stdout
        return result.stdout

    def scheduled(self, *targets, overlay=None):
        """The jobs that a run would start, as `rule` or `rule:network-or-method`."""
        jobs, listing = set(), self.run(*targets, "--dry-run", overlay=overlay)
        for block in re.split(r"^(?:local)?rule ", listing, flags=re.MULTILINE)[1:]:
            rule = block.partition(":")[0]
            which = re.search(r"wildcards: .*(?:network|method)=(\w+)", block)
            jobs.add(f"{rule}:{which[1]}" if which else rule)
        return jobs - {"all"}

    def table(self, name):
        return pd.read_csv(self.path / f"results/tables/{name}.csv")

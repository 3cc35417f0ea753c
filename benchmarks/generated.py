"""A generated study of any size, with settings cut down so that every stage runs in minutes."""

from pathlib import Path

import av
import cv2
import numpy as np
import pandas as pd
import yaml

SIZE, LENGTH, RATE, OBSERVERS = (128, 96), 24, 25, 6
MOVES = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
BRIEF = {"epochs": 1}
STUDY = {
    "datasets": {
        "clips": {"layout": "table", "root": "clips", "sigma": 6},
        "stills": {"layout": "table", "root": "stills", "sigma": 6},
    },
    "use": dict.fromkeys(["actions", "transfer", "pruning"], "clips")
    | {"image_saliency": "stills"},
    "video": {"height": 64},
    "saliency": {
        "sampling": {"per_clip": 5},
        "networks": {"2d_patches": False, "2d_cuboids": False, "3d_cuboids": {"training": BRIEF}},
    },
    "actions": {
        "sampling": {"per_clip": 20, "mirror": False},
        "training": BRIEF,
        "networks": {f"network_{index}": False for index in range(1, 11)},
    },
    "voting": {"points_per_clip": 50},
    "saliency_scores": {"frames_per_clip": 2},
    "maps": {"grid": [10, 6, 3]},
    "latent_svm": {"lambdas": [0, 5], "cs": [0.1], "box": [5, 4], "iterations": 3},
    "transfer": {"frames": 1, "latent_svm": {"cs": [0.1], "iterations": 3}},
    "images": {
        "height": 64,
        "samplings": ["20/70"],
        "tica": {"patch": 15, "iterations": 50},
        "svm": {"alternations": 1},
        "cnn": {"training": BRIEF},
    },
    "encoding": {"starts": 1, "samples": 30_000},
    "pruning": {
        "descriptors": ["trajectories"],
        "masks": ["central", "analytical", "empirical", "learned"],
        "coverages": [0.3],
    },
    "recommended": {
        "backbone": {"patches": 48, "image_patches": 48},
        "readout": {"training": BRIEF, "continuing": BRIEF},
        "fusion": {"repeats": 1},
        "frames": 2,
        "latent_svm": {"lambdas": [5], "cs": [1]},
    },
}


def write_video(
    path: Path, move: str, rng: np.random.Generator, size: tuple = SIZE, length: int = LENGTH
) -> np.ndarray:
    """A textured square drifts over a texture. Returns its centre in each frame."""
    side = size[1] // 4
    ground = cv2.resize(rng.integers(70, 170, (12, 16, 3), np.uint8), size)
    square = cv2.resize(rng.integers(0, 256, (5, 5, 3), np.uint8), (side, side))
    travel = (np.arange(length)[:, None] % LENGTH - LENGTH / 2) * MOVES[move] * size[1] / 72
    corners = (rng.uniform(0.35, 0.65, 2) * size + travel - side / 2).astype(int)

    def frame(x: int, y: int) -> np.ndarray:
        image = ground.copy()
        image[y : y + side, x : x + side] = square
        return image

    if length == 1:
        cv2.imwrite(str(path), frame(*corners[0]))
    else:
        with av.open(path, "w") as file:
            stream = file.add_stream("mpeg4", RATE, width=size[0], height=size[1])
            for corner in corners:
                file.mux(stream.encode(av.VideoFrame.from_ndarray(frame(*corner), "bgr24")))
            file.mux(stream.encode())
    return corners + side / 2


def write_study(folder: Path, clips: int, seed: int) -> None:
    """So many clips, half of them for testing, and a third as many images."""
    rng = np.random.default_rng(seed)
    for name, count, suffix, length in (
        ("clips", clips, "avi", LENGTH),
        ("stills", clips // 3, "png", 1),
    ):
        (folder / name).mkdir(parents=True)
        rows, gaze = [], []
        for index in range(count):
            move, file = list(MOVES)[index // 2 % 4], f"{index}.{suffix}"
            centres = write_video(folder / name / file, move, rng, length=length)
            rows.append((index, file, ("train", "test")[index % 2], move))
            for subject in range(OBSERVERS):
                for start in range(0, LENGTH, 6):
                    at = rng.normal(centres[start % length], 4).round(1)
                    gaze.append((index, subject, start / RATE, (start + 6) / RATE, *at))
        for table, content, columns in (
            ("clips", rows, ["clip", "path", "split", "label"]),
            ("fixations", gaze, ["clip", "subject", "start", "end", "x", "y"]),
        ):
            pd.DataFrame(content, columns=columns).to_csv(
                folder / name / f"{table}.csv", index=False
            )
    (folder / "study.yaml").write_text(yaml.safe_dump(STUDY))

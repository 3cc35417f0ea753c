"""The demo, written in the layouts of UCF Sports and of Actions in the Eye."""

from collections.abc import Iterator
from pathlib import Path

import av
import cv2
import numpy as np

from gazeact.datasets.actions_in_the_eye import GEOMETRY, RESOLUTION, SAMPLES
from gazeact.datasets.ucf_sports import FOLDERS, FPS, clip_name
from gazeact.demo.observers import Recording, watch
from gazeact.demo.scene import Scene, random_scene

CLASSES = {
    "Diving-Side": "dive",
    "Golf-Swing-Back": "golf",
    "Lifting": "lift",
    "Run-Side": "run",
    "SkateBoarding-Front": "skate",
    "Swing-SideAngle": "swing",
}
TRAINING_CLIPS = 9  # of each class
SHORT_CLIP, SHORT_LENGTH = ("Run-Side", 10), 7  # shorter than a cuboid, as some real clips are
SUBJECTS = ("001", "002", "005", "008")
SCREEN = (1280, 1024)


def write_demo(root: Path, seed: int = 0) -> None:
    """Write `root/ucf_sports` and `root/gaze_ucfsa`. One seed always gives the same files."""
    rng = np.random.default_rng(seed)
    gaze = root / "gaze_ucfsa"
    (gaze / SAMPLES).mkdir(parents=True, exist_ok=True)
    resolutions = []
    for folder, number, scene in _scenes(rng):
        name = clip_name(folder, number)
        place = root / "ucf_sports" / "ucf action" / folder / f"{number:03d}"
        _write_clip(place, scene, as_jpegs=number % 4 == 0)
        for subject in SUBJECTS:
            samples = _samples(watch(scene, FPS, rng), scene.size)
            (gaze / SAMPLES / f"{subject}_{name}.avi.txt").write_text(samples)
        resolutions.append(f"{name}.avi\t{scene.size[0]}\t{scene.size[1]}\t{FPS:g}\n")
    (gaze / RESOLUTION).write_text("".join(resolutions))
    (gaze / GEOMETRY).write_text(f"0.6 0.475 0.38 {SCREEN[0]} {SCREEN[1]}\n")


def _scenes(rng: np.random.Generator) -> Iterator[tuple[str, int, Scene]]:
    for folder, action in CLASSES.items():
        for number in range(1, FOLDERS[folder].test_clips + TRAINING_CLIPS + 1):
            length = SHORT_LENGTH if (folder, number) == SHORT_CLIP else int(rng.integers(14, 19))
            yield folder, number, random_scene(action, length, rng)


def _write_clip(place: Path, scene: Scene, as_jpegs: bool) -> None:
    (place / "gt").mkdir(parents=True, exist_ok=True)
    for stale in (*place.glob("demo_*.jpg"), *place.glob("gt/demo_*.txt")):
        stale.unlink()
    stems = [f"demo_{70000 + frame}" for frame in range(scene.length)]
    for stem, box in zip(stems, scene.boxes(), strict=True):
        (place / "gt" / f"{stem}.tif.txt").write_text("\t".join([*map(str, box), "actor\n"]))
    if as_jpegs:
        for stem, image in zip(stems, scene.frames(), strict=True):
            cv2.imencode(".jpg", image)[1].tofile(place / f"{stem}.jpg")
    else:
        write_avi(place / f"{stems[0]}.avi", scene)


def write_avi(path: Path, scene: Scene, fps: int = int(FPS)) -> None:
    """A scene as MPEG-4 video."""
    with av.open(f"file:{path}", "w") as container:
        stream = container.add_stream("mpeg4", fps, options={"qmin": "2", "qmax": "2"})
        stream.width, stream.height = scene.size
        stream.thread_count = 1  # the bytes would otherwise depend on the number of cores
        for image in scene.frames():
            container.mux(stream.encode(av.VideoFrame.from_ndarray(image, format="bgr24")))
        container.mux(stream.encode())


def _samples(recording: Recording, size: tuple[int, int]) -> str:
    """A tracker's file, for a clip that was scaled to fit the screen and centred."""
    zoom = np.divide(SCREEN, size).min()
    points = (recording.points - np.divide(size, 2)) * zoom + np.divide(SCREEN, 2)
    points[recording.events == "B"] = 0
    rows = zip(recording.times.tolist(), points.tolist(), recording.events.tolist(), strict=True)
    return "".join(
        f"{t * 1e6:.0f}\t40\t1250\t{x:.1f}\t{y:.1f}\t{event}\n" for t, (x, y), event in rows
    )

"""A data set's gaze and boxes on some of its frames, so that a misreading can be seen."""

import warnings
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from gazeact.config.datasets import Dataset
from gazeact.datasets.read import read_boxes, read_gaze
from gazeact.datasets.records import Clip
from gazeact.footage import Geometry, Rescaler
from gazeact.gaze.align import align
from gazeact.reporting.pictures import outline, show
from gazeact.reporting.plots import drawing
from gazeact.video import read_frames

CLIPS, FRAMES, HEIGHT = 6, 4, 200
MOST_POINTS = 3000  # in an overview
INSIDE, OUTSIDE, BOX = "yellow", "red", "cyan"


class Excerpt(NamedTuple):
    """Some frames of one clip, with all of its gaze and boxes."""

    name: str
    images: dict[int, np.ndarray]  # by frame
    geometry: Geometry
    gaze: pd.DataFrame
    boxes: pd.DataFrame


def draw_sheet(name: str, spec: Dataset, clips: Sequence[Clip], path: Path) -> bool:
    """Draw a row for each of a few clips. False if none has gaze or boxes."""
    found = filter(None, (_read(spec, clip, clips) for clip in _mixed(clips)))
    if not (excerpts := list(islice(found, CLIPS))):
        return False
    columns = 1 + max(len(excerpt.images) for excerpt in excerpts)
    title = f"{name}: gaze in the frame ({INSIDE}) and outside it ({OUTSIDE}); boxes ({BOX})"
    size = (max(3.0 * columns, 7), 2.5 * len(excerpts) + 0.4)
    with warnings.catch_warnings(), drawing(path, title, size) as figure:
        warnings.filterwarnings("ignore", "Glyph .* missing")  # a name in another script
        rows = figure.subplots(len(excerpts), columns, squeeze=False)
        for (overview, *panels), excerpt in zip(rows, excerpts, strict=True):
            _draw_overview(overview, excerpt)
            _draw_frames(panels, excerpt)
    return True


def _mixed(clips: Sequence[Clip]) -> list[Clip]:
    """Every clip, in an order whose start spans the data set."""
    step = max(len(clips) // CLIPS, 1)
    return [clip for start in range(step) for clip in clips[start::step]]


def _read(spec: Dataset, clip: Clip, known: Sequence[Clip]) -> Excerpt | None:
    gaze, boxes = read_gaze(spec, [clip], known), read_boxes(spec, [clip], known)
    if gaze.empty and boxes.empty:
        return None
    rescaler, kept, step = Rescaler(HEIGHT), {}, 1
    for index, image in enumerate(rescaler(read_frames(clip.path, clip.fps))):
        if index % step == 0:
            kept[index] = image
        if len(kept) > 8 * FRAMES:  # the length is not known yet, so thin out on the way
            kept, step = dict(list(kept.items())[::2]), 2 * step
    parts = np.array_split(list(kept), min(FRAMES, len(kept)))
    images = {index: kept[index] for index in (int(part[len(part) // 2]) for part in parts)}
    return Excerpt(clip.name, images, rescaler.geometry, gaze, boxes)


def _draw_overview(axes: Axes, excerpt: Excerpt) -> None:
    """All of the gaze, whatever its time, on axes of source pixels that grow to hold it."""
    name, images, geometry, gaze, boxes = excerpt
    (width, height), (across, down) = geometry.source, geometry.scale
    points = gaze[["x", "y"]].to_numpy()[:: len(gaze) // MOST_POINTS + 1]
    points = points[np.isfinite(points).all(axis=1)]
    inside = ((points >= 0) & (points < geometry.source)).all(axis=1)
    axes.imshow(next(iter(images.values()))[..., ::-1], extent=(0, width, height, 0))
    x, y = points.T
    axes.scatter(x, y, s=3, c=np.where(inside, INSIDE, OUTSIDE).tolist(), linewidths=0)
    corners = [(0, 0), geometry.source]
    if len(points):  # a few wild points must not shrink the frame to nothing
        corners += list(np.percentile(points, [1, 99], axis=0))
    if len(boxes):
        outline(axes, shown := boxes[["x", "y", "w", "h"]].to_numpy()[:1], BOX)
        corners += [*shown[:, :2], *(shown[:, :2] + shown[:, 2:])]
    low, high = np.min(corners, axis=0), np.max(corners, axis=0)
    (left, top), (right, bottom) = low - (high - low) / 20, high + (high - low) / 20
    axes.set(xlim=(left, right), ylim=(bottom, top), aspect=down / across, facecolor="0.9")
    axes.tick_params(labelsize=7)
    lines = [name if len(name) <= 40 else f"{name[:20]}…{name[-19:]}"]
    lines.append(f"{width}x{height} pixels, {geometry.edges[-1]:.3g} s")
    if len(points):
        times = f"{gaze['start'].min():.5g} to {gaze['end'].max():.5g} s"
        lines.append(f"gaze from {times}, {1 - inside.mean():.0%} outside")
    axes.set_title("\n".join(lines), fontsize=8, loc="left")


def _draw_frames(panels: Sequence[Axes], excerpt: Excerpt) -> None:
    """The points that training would take from each frame."""
    _, images, geometry, gaze, boxes = excerpt
    points, _ = align(gaze, geometry)
    for axes in panels:
        axes.set_axis_off()
    for axes, (index, image) in zip(panels, images.items(), strict=False):
        own = points[points["frame"] == index]
        show(axes, image, f"frame {index}, {geometry.edges[index]:.2f} s, points: {len(own)}")
        axes.set_autoscale_on(False)
        axes.scatter(own["x"], own["y"], s=18, c=INSIDE, edgecolors="black", linewidths=0.5)
        own_boxes = boxes.loc[boxes["frame"] == index, ["x", "y", "w", "h"]].to_numpy()
        outline(axes, own_boxes * np.tile(geometry.scale, 2), BOX)

"""Plain ways to do what the commands do: `baselines.py flow|backbone VIDEO`."""

import sys
from collections.abc import Iterator
from itertools import pairwise

import cv2
import numpy as np
from generated import STUDY


def frames(path: str) -> Iterator[np.ndarray]:
    capture = cv2.VideoCapture(path)
    while (frame := capture.read()[1]) is not None:
        yield frame


def flow(path: str) -> None:
    for pair in pairwise(cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY) for frame in frames(path)):
        cv2.calcOpticalFlowFarneback(*pair, None, 0.5, 3, 15, 3, 5, 1.2, 0)


def backbone(path: str) -> None:
    import torch
    from transformers import AutoModel

    model = AutoModel.from_pretrained("facebook/dinov2-small", dtype=torch.bfloat16)
    side = 14 * round(STUDY["recommended"]["backbone"]["patches"] ** 0.5)
    with torch.inference_mode():
        for frame in frames(path):
            pixels = torch.from_numpy(cv2.resize(frame, (side, side))).permute(2, 0, 1)
            model(pixels[None].bfloat16() / 255)


if __name__ == "__main__":
    {"flow": flow, "backbone": backbone}[sys.argv[1]](sys.argv[2])

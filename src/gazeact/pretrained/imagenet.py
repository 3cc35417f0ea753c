"""Frames as networks that were trained on natural images take them."""

from collections.abc import Sequence

import cv2
import numpy as np
import torch

IMAGENET = (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)  # means and deviations: red, green, blue


def resize(image: np.ndarray, size: tuple[int, int]) -> np.ndarray:
    """To a width and height, without aliasing and without blocks."""
    shrinks = size[0] * size[1] < image.shape[0] * image.shape[1]
    return cv2.resize(image, size, interpolation=cv2.INTER_AREA if shrinks else cv2.INTER_CUBIC)


def standardise(
    images: Sequence[np.ndarray],
    device: torch.device,
    statistics: Sequence[Sequence[float]] = IMAGENET,
) -> torch.Tensor:
    """(n, 3, height, width) standard scores of BGR images of one size."""
    rgb = torch.from_numpy(np.stack(images)).to(device).flip(3) / 255
    mean, deviation = rgb.new_tensor(statistics)
    return ((rgb - mean) / deviation).permute(0, 3, 1, 2)

"""One still picture, whose header is checked before it is decoded."""

import io
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from gazeact.errors import InputError
from gazeact.limits import MAX_IMAGE_PIXELS, check_size
from gazeact.truncation import TRUNCATED

JPEG_END, PNG_END = b"\xff\xd9", b"IEND"


def read_image(path: Path) -> np.ndarray:
    """A still as upright BGR."""
    try:
        data = path.read_bytes()
        _check_header(path, data)
        image = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR) if data else None
    except (OSError, cv2.error) as error:
        raise InputError(f"{path}: cannot be read ({error})") from error
    if image is None:
        raise InputError(f"{path}: not an image, or a damaged one")
    check_size(path, image.shape[1], image.shape[0], MAX_IMAGE_PIXELS)
    return image


def _check_header(path: Path, data: bytes) -> None:
    # Imported here, since most jobs read no still. `Image.open` would apply its own, lower limit.
    from PIL.BmpImagePlugin import BmpImageFile
    from PIL.JpegImagePlugin import JpegImageFile
    from PIL.PngImagePlugin import PngImageFile
    from PIL.PpmImagePlugin import PpmImageFile
    from PIL.TiffImagePlugin import TiffImageFile
    from PIL.WebPImagePlugin import WebPImageFile

    endings: dict[Callable[..., Any], bytes] = {JpegImageFile: JPEG_END, PngImageFile: PNG_END}
    for kind in (*endings, BmpImageFile, PpmImageFile, TiffImageFile, WebPImageFile):
        stream, size = io.BytesIO(data), None
        with suppress(Exception):  # another format, or a variant that is left to OpenCV
            size = kind(stream).size
        if size:
            check_size(path, size[0], size[1], MAX_IMAGE_PIXELS)
            # The search starts after the header, where a thumbnail has an ending of its own.
            if kind in endings and data.rfind(endings[kind], stream.tell()) < 0:
                raise InputError(f"{path}: {TRUNCATED}")
            return

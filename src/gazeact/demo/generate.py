"""Each demo data set, by name."""

from collections.abc import Callable
from pathlib import Path

from gazeact.demo.films import write_films
from gazeact.demo.images import write_images
from gazeact.demo.write import write_demo
from gazeact.storage import atomic_folder

WRITERS: dict[str, Callable[[Path], object]] = {
    "demo": write_demo,
    "demo_films": write_films,
    "demo_images": write_images,
}


def generate(name: str, folder: Path) -> None:
    """Write a demo set into a new folder, which appears only when it is complete."""
    with atomic_folder(folder) as scratch:
        WRITERS[name](scratch)

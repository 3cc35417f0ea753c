"""Progress bars, shown only on a terminal."""

from collections.abc import Iterable
from typing import TypeVar

from tqdm import tqdm

Item = TypeVar("Item")


def progress(
    items: Iterable[Item], doing: str, unit: str = "clip", total: int | None = None
) -> Iterable[Item]:
    """The same items, with a bar that goes away when they end."""
    return tqdm(items, doing, total, unit=unit, leave=False, disable=None)

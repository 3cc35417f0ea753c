"""Starting quickly."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def quick_imports() -> Iterator[None]:
    """Keep the garbage collector from scanning modules, which costs a quarter of their loading."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()

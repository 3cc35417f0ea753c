"""Threads for work that releases the interpreter's lock."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, Self, TypeVar

import cv2
import numpy as np
from threadpoolctl import threadpool_limits

Item = TypeVar("Item")
Result = TypeVar("Result")


def reuse_freed_memory() -> None:
    """Spare arrays that come and go the cost of faulting in fresh pages.

    glibc keeps freed memory in proportion to the largest block, under 32 MiB, freed so far.
    """
    np.empty(31 << 20, np.uint8)


class Workers:
    """A pool of threads. With one, the work runs at once on the caller's."""

    def __init__(self, threads: int = 1) -> None:
        self.threads = threads
        self._pool = ThreadPoolExecutor(threads) if threads > 1 else None

    def __enter__(self) -> Self:
        reuse_freed_memory()
        return self

    def __exit__(self, *_: object) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)

    def submit(self, function: Callable[..., Result], *arguments: Any) -> Future[Result]:
        """Start one call."""
        if self._pool:
            return self._pool.submit(function, *arguments)
        done: Future[Result] = Future()
        done.set_result(function(*arguments))
        return done

    def map(self, function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        """The results in order, with just enough items in hand to keep the threads busy."""
        pending: deque[Future[Result]] = deque()
        for item in items:
            pending.append(self.submit(function, item))
            if len(pending) > self.threads or not self._pool:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


@contextmanager
def sole_workers(threads: int) -> Iterator[Workers]:
    """Our threads, with OpenCV's and the BLAS's own turned off meanwhile."""
    before = cv2.getNumThreads()
    cv2.setNumThreads(1)
    try:
        with threadpool_limits(1), Workers(threads) as workers:
            yield workers
    finally:
        cv2.setNumThreads(before)

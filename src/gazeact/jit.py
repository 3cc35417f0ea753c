"""Numba kernels that are compiled once, and again only when their code changes."""

import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba

from gazeact.fingerprints import of_code

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(**options: Any) -> Callable[[Function], Function]:
    """`numba.njit`, cached on disk and free of the interpreter's lock."""

    def compile_lazily(function: Function) -> Function:
        # Numba names the cache file after the function, and misses edits to the modules it calls.
        function.__qualname__ += f"_{of_code(Path(inspect.getfile(function)))}"
        return cast(
            Function, numba.njit(cache=True, nogil=True, error_model="numpy", **options)(function)
        )

    return compile_lazily


def leaf(function: Function) -> Function:
    """A kernel that allocates nothing, and so is inlined without counting references to arrays."""
    return kernel(forceinline=True, _nrt=False)(function)

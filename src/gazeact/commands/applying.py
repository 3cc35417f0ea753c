"""The options that `gazeact saliency` and `gazeact predict` share."""

from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from pathlib import Path


def add_model_options(parser: ArgumentParser) -> None:
    """The model, where it runs, and overlays."""
    add = parser.add_argument
    add("--model", type=Path, required=True, help="a file from results/models/")
    add("--overlay", type=Path, metavar="DIR", help="also draw the results on each input")
    add("--backbone", type=Path, metavar="DIR", help="a local copy of the model's backbone")
    add("--fps", type=positive(float), help="the rate of folders of frames (25)")
    add("--threads", type=positive(int), help="by default one a core, up to 8")
    add("--device", choices=["auto", "cpu", "cuda"], default="auto")
    add("--precision", choices=["auto", "float32", "bfloat16"], help="by default as in training")


def positive(kind: type) -> Callable[[str], float]:
    """An option's type: a finite number above zero."""

    def number(text: str) -> float:
        if not 0 < kind(text) < float("inf"):
            raise ArgumentTypeError("must be above 0")
        return kind(text)

    return number

"""`gazeact saliency`: maps for new videos and images."""

from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path

from gazeact.commands.applying import add_model_options, positive
from gazeact.config.recommended import EVERY
from gazeact.recommended.apply import saliency
from gazeact.recommended.saliency import SaliencyModel


def main(parser: ArgumentParser, arguments: Sequence[str]) -> None:
    add = parser.add_argument
    add("media", type=Path, nargs="+", help="videos, images or folders of frames")
    add("-o", "--output", type=Path, required=True, help="an HDF5 file")
    add("--every", type=positive(int), default=EVERY, help=f"frames between key frames ({EVERY})")
    add_model_options(parser)
    given = parser.parse_args(arguments)
    saliency(
        given.media,
        SaliencyModel.load(given.model, given.backbone, given.device, given.precision),
        given.output,
        overlay=given.overlay,
        every=given.every,
        fps=given.fps,
        threads=given.threads,
    )

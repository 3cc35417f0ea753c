"""`gazeact check`: read everything that a run would, and say what was found."""

import os
from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from gazeact.commands.places import DEFAULTS, add_configfile, overlays
from gazeact.config.study import parse_config, read_overlay
from gazeact.demo.generate import generate
from gazeact.errors import InputError
from gazeact.inspection import inspect
from gazeact.study import DEMO_SETS, Study


def main(parser: ArgumentParser, arguments: Sequence[str]) -> None:
    add_configfile(parser)
    parser.add_argument(
        "--draw",
        type=Path,
        metavar="DIR",
        help="draw each data set's gaze and boxes on some of its frames, as DIR/<data set>.png",
    )
    options = parser.parse_args(arguments)
    files = [DEFAULTS, *overlays(options.configfile)]
    with TemporaryDirectory() as scratch:
        study = Study(parse_config(*map(read_overlay, files)), results=Path(scratch))
        if study.is_demo:
            print("No data set is declared, so generated demo data plays every part.")
            for name in DEMO_SETS:
                generate(name, Path(scratch, name, "data"))
        if options.draw:  # first, since the pictures explain what the checks refuse
            _draw(study, options.draw)
        study.check()
        for part, name in study.roles:
            print(f"use.{part}: {name}")
        names = study.in_use or list(study.datasets)
        print(inspect(study, names, Path(scratch), os.cpu_count() or 1), end="")


def _draw(study: Study, folder: Path) -> None:
    from gazeact.reporting.contact_sheet import draw_sheet  # Matplotlib is slow to import

    for name, spec in study.datasets.items():
        path = folder / f"{name}.png"
        try:
            drawn = draw_sheet(name, spec, study.clips(name), path)
        except OSError as error:
            raise InputError(f"{path}: cannot be written ({error.strerror})") from error
        except InputError as error:
            print(f"{name} cannot be drawn: {error}", flush=True)
        else:
            print(f"drew {path}" if drawn else f"{name} has no gaze or boxes to draw", flush=True)

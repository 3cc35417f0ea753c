"""`gazeact check`: read everything that a run would, and say what was found."""

import os
from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from gazeact.commands.places import DEFAULTS, add_configfile, overlays
from gazeact.config.study import parse_config, read_overlay
from gazeact.demo.generate import generate
from gazeact.inspection import inspect
from gazeact.study import DEMO_SETS, Study


def main(parser: ArgumentParser, arguments: Sequence[str]) -> None:
    add_configfile(parser)
    files = [DEFAULTS, *overlays(parser.parse_args(arguments).configfile)]
    with TemporaryDirectory() as scratch:
        study = Study(parse_config(*map(read_overlay, files)), results=Path(scratch))
        if study.is_demo:
            print("No data set is declared, so generated demo data plays every part.")
            for name in DEMO_SETS:
                generate(name, Path(scratch, name, "data"))
        study.check()
        for part, name in study.roles:
            print(f"use.{part}: {name}")
        names = study.in_use or list(study.datasets)
        print(inspect(study, names, Path(scratch), os.cpu_count() or 1), end="")

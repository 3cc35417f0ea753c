"""`gazeact run`: the packaged workflow, from any folder."""

import os
import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path

from gazeact.commands.places import HOME, add_configfile, overlays
from gazeact.config.study import read_overlay


def main(parser: ArgumentParser, arguments: Sequence[str]) -> None:
    add_configfile(parser)
    parser.add_argument("--directory", "-d", type=Path, default=Path(), help="the study's folder")
    options, rest = parser.parse_known_args(arguments)
    command = [sys.executable, "-m", "snakemake", *rest, "--snakefile", str(HOME / "Snakefile")]
    command += ["--directory", str(options.directory)]
    if files := overlays(options.configfile, options.directory):
        for file in files:
            read_overlay(file)  # for a plainer message than Snakemake's
        command += ["--configfile", *map(str, files)]
    os.execv(sys.executable, command)

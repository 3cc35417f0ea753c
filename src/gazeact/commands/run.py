"""`gazeact run`: the packaged workflow, from any folder."""

import hashlib
import os
import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path

from gazeact.commands.places import HOME, add_configfile, overlays
from gazeact.config.study import read_overlay
from gazeact.storage import atomic

CLUSTER_PROFILES = ("slurm", "cluster-generic")


def main(parser: ArgumentParser, arguments: Sequence[str]) -> None:
    add_configfile(parser)
    parser.add_argument("--directory", "-d", type=Path, default=Path(), help="the study's folder")
    parser.add_argument(
        "--profile",
        action="append",
        default=[],
        help=f"{', '.join(CLUSTER_PROFILES)} or a Snakemake profile of your own; can be repeated",
    )
    options, rest = parser.parse_known_args(arguments)
    command = [sys.executable, "-m", "snakemake", *rest, "--snakefile", str(HOME / "Snakefile")]
    command += ["--directory", str(options.directory)]
    for name in options.profile:
        command += ["--profile", _profile(name)]
    if files := overlays(options.configfile, options.directory):
        command += ["--configfile", *(str(_frozen(file, options.directory)) for file in files)]
    os.execv(sys.executable, command)


def _profile(name: str) -> str:
    """A path is made absolute, so that the profile's scripts are found after `--directory`."""
    if name in CLUSTER_PROFILES:
        return str(HOME / "profiles" / name)
    return str(Path(name).absolute()) if name and Path(name).exists() else name


def _frozen(overlay: Path, folder: Path) -> Path:
    """A copy that nobody edits. Each cluster job parses the overlays again."""
    read_overlay(overlay)  # for a plainer message than Snakemake's
    content = overlay.read_bytes()
    copy = folder / ".snakemake/overlays" / hashlib.sha256(content).hexdigest()[:16] / overlay.name
    with atomic(copy) as scratch:
        scratch.write_bytes(content)
    return copy.absolute()

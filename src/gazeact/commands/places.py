"""Where the commands find the workflow and a study's config."""

from argparse import ArgumentParser
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
# A wheel carries the workflow inside the package; a checkout has it at the top.
HOME = _PACKAGE / "bundle" if (_PACKAGE / "bundle").is_dir() else _PACKAGE.parents[1]
DEFAULTS = HOME / "config/config.yaml"
STUDY = Path("study.yaml")


def add_configfile(parser: ArgumentParser) -> None:
    """The option that names overlays. Unlike Snakemake's, it can be repeated."""
    parser.add_argument(
        "--configfile",
        "--configfiles",
        nargs="+",
        action="extend",
        type=Path,
        metavar="FILE",
        help=f"overlays on the default settings (default: {STUDY}, if it exists)",
    )


def overlays(given: list[Path] | None, folder: Path = Path()) -> list[Path]:
    """The overlays that were named, or else the folder's own."""
    return given or [path for path in [folder / STUDY] if path.exists()]

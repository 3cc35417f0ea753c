"""`gazeact init`: the files that a study starts from."""

import shutil
from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path

from gazeact.commands.places import DEFAULTS, HOME, STUDY
from gazeact.errors import InputError

TEMPLATE = HOME / "config/template"


def main(parser: ArgumentParser, arguments: Sequence[str]) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR")
    folder = parser.parse_args(arguments).folder
    for file in TEMPLATE.rglob("*.*"):
        if (target := folder / file.relative_to(TEMPLATE)).exists():
            raise InputError(f"{target}: exists already, so nothing was written")
    try:
        shutil.copytree(TEMPLATE, folder, copy_function=shutil.copyfile, dirs_exist_ok=True)
    except OSError as error:
        raise InputError(f"{folder}: {error}") from None
    defaults = DEFAULTS.read_text("utf-8")
    settings = defaults[defaults.index("\nseed:") :].splitlines()
    with (folder / STUDY).open("a", encoding="utf-8") as file:
        file.writelines(f"# {line}\n" if line else "\n" for line in settings)
    print(
        f"List your clips and gaze in {folder / 'data'}. Then, in {folder}:\n"
        "  gazeact check\n"
        "  gazeact run results/tables/table8.csv --cores 8"
    )

"""Copy a pretrained network into the results, so that no later job needs the hub."""

import shutil
from pathlib import Path

from gazeact.pretrained.hub import weight_files
from gazeact.storage import atomic_folder


def main(name: str, output: Path) -> None:
    with atomic_folder(output) as scratch:
        for file in weight_files(name):
            shutil.copyfile(file, scratch / file.name)

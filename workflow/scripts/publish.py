"""Give a part's recommended model its well-known name."""

import shutil
from pathlib import Path

from gazeact.storage import atomic


def main(model: Path, output: Path) -> None:
    with atomic(output) as scratch:
        shutil.copyfile(model, scratch)

"""Generate the demo data."""

import shutil
from pathlib import Path

from gazeact.demo.films import write_films
from gazeact.demo.write import write_demo


def main(dataset: str, output: Path) -> None:
    scratch = output.with_name(f".partial-{output.name}")
    shutil.rmtree(scratch, ignore_errors=True)
    (write_films if dataset == "demo_films" else write_demo)(scratch)
    scratch.rename(output)

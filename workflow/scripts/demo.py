"""Generate the demo data."""

from pathlib import Path

from gazeact.demo.generate import generate


def main(dataset: str, output: Path) -> None:
    generate(dataset, output)

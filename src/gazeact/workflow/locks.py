"""A run that was killed leaves Snakemake's lock behind. The next one lifts it if that is safe."""

import atexit
import os
import socket
from pathlib import Path

import psutil

RUNS, LOCKS = Path(".snakemake/gazeact"), Path(".snakemake/locks")


def register_run() -> None:
    """Note this process, after clearing up if all that noted themselves ran here and are dead."""
    RUNS.mkdir(parents=True, exist_ok=True)
    host, earlier = socket.gethostname(), list(RUNS.iterdir())
    if earlier and all(_died_on(host, note) for note in earlier):
        for path in (*LOCKS.glob("*.lock"), *earlier):
            path.unlink(missing_ok=True)
    own = RUNS.resolve() / f"{os.getpid()}@{host}"
    own.touch()
    atexit.register(own.unlink, missing_ok=True)


def _died_on(host: str, note: Path) -> bool:
    process, _, where = note.name.partition("@")
    return where == host and not psutil.pid_exists(int(process))

"""A run that was killed leaves Snakemake's lock behind. The next one lifts it if that is safe."""

import atexit
import os
import socket
from pathlib import Path

import psutil

RUNS, LOCKS = Path(".snakemake/gazeact"), Path(".snakemake/locks")


def register_run() -> None:
    """Note this process, after clearing up if every noted run is over, jobs and all."""
    RUNS.mkdir(parents=True, exist_ok=True)
    notes, locks = list(RUNS.iterdir()), list(LOCKS.glob("*.lock"))
    ended = [note for note in notes if not _is_alive_here(note)]
    if locks and notes and all(map(_ended_here, notes)) and not _jobs_are_running():
        for lock in locks:
            lock.unlink(missing_ok=True)
        locks = []
    for note in [] if locks else ended:
        note.unlink(missing_ok=True)
    _own_note().touch()
    atexit.register(_own_note().unlink, missing_ok=True)


def register_cluster_run() -> None:
    """Its jobs would outlive this process unseen, so only the user may lift its lock."""
    _own_note().write_text("cluster")


def _own_note() -> Path:
    return RUNS.resolve() / f"{os.getpid()}@{socket.gethostname()}"


def _is_alive_here(note: Path) -> bool:
    process, _, host = note.name.partition("@")
    return host == socket.gethostname() and psutil.pid_exists(int(process))


def _ended_here(note: Path) -> bool:
    is_local = note.name.endswith(f"@{socket.gethostname()}") and not note.read_text()
    return is_local and not _is_alive_here(note)


def _jobs_are_running() -> bool:
    return any(
        each.info["cwd"] == str(Path.cwd())
        and any(word.endswith("workflow/launch.py") for word in each.info["cmdline"] or [])
        for each in psutil.process_iter(["cwd", "cmdline"])
    )

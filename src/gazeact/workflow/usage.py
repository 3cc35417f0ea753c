"""What each job used, kept so that a result can be charged with all the jobs behind it.

Snakemake's own benchmarks sample a job every 30 seconds, and so miss much of it.
"""

import json
import math
import resource
from collections.abc import Iterable, Sequence
from pathlib import Path

from gazeact.storage import atomic

FOLDER = Path("results/benchmarks/usage")


def record(script: str, inputs: Iterable[str], outputs: Sequence[str]) -> None:
    """Note this process's CPU time and peak memory against each of its outputs."""
    used = resource.getrusage(resource.RUSAGE_SELF)
    note: dict[str, object] = {"job": outputs[0], "script": script, "inputs": list(inputs)}
    note |= {"cpu_seconds": used.ru_utime + used.ru_stime, "peak_mb": used.ru_maxrss / 1024}
    for output in outputs:
        with atomic(_note_of(output)) as scratch:
            scratch.write_text(json.dumps(note))


def cpu_seconds(result: Path | str) -> float:
    """The time that it takes to build a result from nothing. NaN if a job left no note."""
    jobs, seen, waiting = {}, set(), [str(result)]
    while waiting:
        if (path := waiting.pop()) not in seen:
            if not _note_of(path).exists():
                return math.nan
            note = json.loads(_note_of(path).read_bytes())
            jobs[note["job"]] = note["cpu_seconds"]
            seen.add(path)
            waiting += note["inputs"]
    return sum(jobs.values())


def _note_of(result: str) -> Path:
    return FOLDER / f"{result.removeprefix('results/')}.json"

"""Runs one job: `python -m gazeact.workflow.job FOLDER DESCRIPTION LOG THREADS OUTPUT...`."""

import inspect
import json
import logging
import os
import runpy
import sys
from itertools import chain
from pathlib import Path

from pydantic import validate_call

from gazeact.cores import usable_cores
from gazeact.errors import InputError
from gazeact.startup import quick_imports
from gazeact.storage import atomic
from gazeact.workflow import usage

LAST_RUN = "last_run.json"  # beside a job's record: the description that made its outputs

log = logging.getLogger("gazeact")


def run(folder: str, description: str, log_file: str, threads: str, *outputs: str) -> None:
    """Call the script's `main` with the arguments that it names, as their annotated types.

    On offer are the job's settings, wildcards and inputs; `output` or `outputs`; `threads`;
    `description`; and `settings`, which is the settings and wildcards, to store with the result.
    """
    job = json.loads(description)
    log.setLevel(logging.INFO)
    log.handlers = [logging.StreamHandler(), logging.FileHandler(log_file, "w", "utf-8")]

    with quick_imports():
        main = runpy.run_path(str(Path(folder, job["script"])))["main"]
    offered = job["settings"] | job["inputs"]
    offered |= {"settings": job["settings"], "output": outputs[0], "outputs": outputs}
    offered |= {"threads": min(int(threads), usable_cores()), "description": description}
    if cv2 := sys.modules.get("cv2"):
        cv2.setNumThreads(1)  # Snakemake limits the other libraries' threads
    wanted = inspect.signature(main).parameters
    try:
        validate_call(main)(**{name: offered[name] for name in wanted if name in offered})
    except (InputError, OSError) as error:  # such as a full disk
        log.error("error: %s", error)
        sys.exit(1)
    except Exception:
        log.exception("%s failed", job["script"])
        sys.exit(1)
    with atomic(Path(job["record"]).with_name(LAST_RUN)) as scratch:
        scratch.write_text(description, "utf-8")
    inputs = [[each] if isinstance(each, str) else each for each in job["inputs"].values()]
    usage.record(job["script"], chain(*inputs), outputs)
    log.info("wrote %s", ", ".join(outputs))


if __name__ == "__main__":
    run(*sys.argv[1:])
    os._exit(0)  # all is written, and unloading torch takes a fifth of a short job

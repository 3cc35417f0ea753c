#!/usr/bin/env python3
"""`submit.py JOBSCRIPT` queues a job with the resources that it states, and prints its id."""

import json
import sys
from pathlib import Path
from subprocess import check_output

OPTIONS = {
    "mem_mb": "--mem",
    "runtime": "--time",
    "gpu": "--gpus",
    "slurm_account": "--account",
    "slurm_partition": "--partition",
}
LOGS = Path(".snakemake/cluster_logs")


def largest_node(partition: str) -> int:
    """The CPUs of a partition's largest node. A larger job would wait for ever."""
    command = ["sinfo", "--noheader", "--exact", "--format=%c %P"]
    rows = check_output(command + [f"--partition={partition}"] * bool(partition)).splitlines()
    rows = [row for row in rows if row.endswith(b"*")] or rows
    return max((int(row.split()[0]) for row in rows), default=1)


def submit(script: str) -> str:
    job = json.loads(Path(script).read_bytes().split(b"\n# properties = ")[1].splitlines()[0])
    name, resources = job.get("rule", "group"), job["resources"]
    threads = min(job["threads"], largest_node(resources.get("slurm_partition", "")))
    LOGS.mkdir(exist_ok=True)
    command = ["sbatch", "--parsable", "--export=ALL", f"--cpus-per-task={threads}"]
    command += [f"--job-name={name}", f"--output={LOGS}/{name}-%j.log"]
    command += [f"{flag}={resources[key]}" for key, flag in OPTIONS.items() if resources.get(key)]
    return check_output([*command, script]).decode().strip().partition(";")[0]


if __name__ == "__main__":
    print(submit(sys.argv[1]))

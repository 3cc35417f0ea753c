"""Kills, a full disk and late jobs give an error or the right table, never a wrong one."""

import json
import os
import random
import resource
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest

from gazeact.commands.places import HOME
from gazeact.workflow import locks
from gazeact.workflow.resources import Size, memory_mb, minutes

TABLE = "results/tables/table8.csv"
RUN = [sys.executable, "-m", "gazeact", "run", TABLE, "--cores", "2"]
KILLS = int(os.environ.get("GAZEACT_KILLS", 2))


def kill(process):
    family = [psutil.Process(process.pid), *psutil.Process(process.pid).children(recursive=True)]
    for member in family:
        with suppress(psutil.NoSuchProcess):
            member.send_signal(signal.SIGKILL)
    process.wait()


def test_a_killed_run_restarts_to_the_same_table(built_once, fresh):
    rng, log = random.Random(0), fresh.path / "killed.log"
    for _ in range(KILLS):
        with log.open("w") as file:
            process = subprocess.Popen(RUN, cwd=fresh.path, stdout=file, stderr=file)
        while process.poll() is None and "Execute " not in log.read_text():
            time.sleep(0.05)
        time.sleep(rng.uniform(0, 3))
        if process.poll() is None:
            kill(process)
        else:
            assert process.returncode == 0, log.read_text()
            assert (fresh.path / TABLE).read_text() == (built_once / TABLE).read_text()
            shutil.rmtree(fresh.path / "results")
    fresh.run(TABLE)
    assert (fresh.path / TABLE).read_text() == (built_once / TABLE).read_text()
    assert not list(fresh.path.rglob(".partial-*"))


def test_a_file_that_cannot_be_written_whole_is_an_error_and_does_not_stay(fresh):
    target = "results/own/frames/train.h5"
    failed = subprocess.run(
        [*RUN[:4], target, "--cores", "1"],
        cwd=fresh.path,
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (60_000, 60_000)),
    )
    assert failed.returncode and "File too large" in failed.stderr
    assert not list((fresh.path / target).parent.glob("*"))
    assert fresh.scheduled(target) == {"decode"}


@pytest.mark.parametrize("metadata", ["kept", "deleted"])
def test_the_result_of_a_late_job_with_old_settings_is_made_again(built, metadata):
    record = built.path / "results/settings/table7/job.json"
    late = json.loads(record.read_text())
    late["settings"]["seed"] = 5
    arguments = [json.dumps(late), "late.log", "1", "results/tables/table7.csv"]
    job = [sys.executable, "-m", "gazeact.workflow.job", str(HOME / "workflow/scripts")]
    subprocess.run([*job, *arguments], cwd=built.path, check=True)
    if metadata == "deleted":
        shutil.rmtree(built.path / ".snakemake")
    assert built.scheduled() == {"table7"}
    built.run("results/tables/table7.csv")
    assert built.scheduled() == set()


def test_a_new_clip_with_its_gaze_reruns_its_own_batch(built):
    data = built.path / "my data"
    shutil.copytree(data / "v7", data / "new")
    for table, row in ("clips", "new,new,test,b"), ("fixations", "new,0,0,0.5,20,20"):
        with (data / f"{table}.csv").open("a") as file:
            file.write(f"{row}\n")
    listing = built.run("--dry-run")
    assert "batch=test" in listing and "batch=train" not in listing
    assert not any(job.startswith(("train", "sample", "codebook")) for job in built.scheduled())


def test_requests_grow_with_the_input_and_on_a_retry():
    for request in memory_mb, minutes:
        small, large = Size(10, 10), Size(500, 500)
        assert (
            request("fit_svm", small, 1)
            < request("fit_svm", large, 1)
            < request("fit_svm", large, 2)
        )


@pytest.mark.parametrize(
    ("note", "content", "lifted"),
    [
        ("{dead}@{host}", "", True),
        ("{dead}@{host}", "cluster", False),
        ("{dead}@far", "", False),
        ("{alive}@{host}", "", False),
    ],
)
def test_only_a_dead_local_runs_lock_is_lifted(tmp_path, monkeypatch, note, content, lifted):
    monkeypatch.chdir(tmp_path)
    name = note.format(dead=2**22 + 1, alive=os.getppid(), host=socket.gethostname())
    for path, text in (locks.RUNS / name, content), (locks.LOCKS / "0.output.lock", ""):
        path.parent.mkdir(parents=True)
        path.write_text(text)
    locks.register_run()
    assert (locks.LOCKS / "0.output.lock").exists() != lifted

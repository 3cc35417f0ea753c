"""Both profiles on a real SLURM. CI runs the tests with `small` in their names."""

import os
import re
import shutil
import subprocess
import sys

import h5py
import numpy as np
import pytest
from pipeline.tiny import Folder, build_once

from gazeact.commands.places import HOME

FRAMES, POINTS = "results/own/frames/test.h5", "results/own/points/gaze/test.h5"
CHANGE = "sed -i 's/height: 24/height: 32/' study.yaml"
GAZEACT = [sys.executable, "-m", "gazeact", "run"]
SNAKEMAKE = [sys.executable, "-m", "snakemake"]
REQUESTS = """
rule all:
    input: "0.txt", "1.txt"
rule ask:
    output: "{gpu}.txt"
    threads: 4
    resources: mem_mb=123, runtime=7, gpu=lambda w: int(w.gpu)
    shell: "touch {output}"
"""

pytestmark = pytest.mark.parametrize("profile", ["slurm", "cluster-generic"])


@pytest.fixture
def study(tmp_path):
    return Folder.new(tmp_path / "study").path


@pytest.fixture
def local(tmp_path_factory):
    return build_once(tmp_path_factory, "local", lambda path: Folder.new(path).run(POINTS))


def submit(study, *command, first='sbatch "$@"', cwd=None):
    """Run a workflow with the shell code `first` in place of its first `sbatch`. List its jobs."""
    wrapper, ids = study.parent / "bin/sbatch", study.parent / "ids"
    wrapper.parent.mkdir()
    wrapper.write_text(
        f"""#!/bin/bash
        set -o pipefail
        sbatch() {{ {shutil.which("sbatch")} "$@" | tee -a {ids}; }}
        [[ $* == *--parsable* ]] || exec {shutil.which("sbatch")} "$@"
        if [[ -e {ids} ]]; then sbatch "$@"; else {first}; fi"""
    )
    wrapper.chmod(0o755)
    environment = os.environ | {"PATH": f"{wrapper.parent}:{os.environ['PATH']}"}
    subprocess.run(command, cwd=cwd or study, env=environment, check=True, timeout=300)
    shown = [
        subprocess.check_output(["scontrol", "show", "job", number], text=True)
        for number in ids.read_text().split()
    ]
    return [dict(re.findall(r"(\w+)=(\S*)", text)) for text in shown]


def contents(path):
    with h5py.File(path) as file:
        names = ["/"]
        file.visit(names.append)
        items = {name: file[name] for name in names}
        return {
            name: (dict(item.attrs), item[()] if isinstance(item, h5py.Dataset) else None)
            for name, item in items.items()
        }


def assert_same(study, local, *targets):
    for target in targets:
        np.testing.assert_equal(contents(study / target), contents(local / target))


def megabytes(job):
    return float(job["MinMemoryNode"][:-1]) * {"M": 1, "G": 1024}[job["MinMemoryNode"][-1]]


def test_small_run_equals_a_local_one_though_the_config_breaks(profile, study, local):
    first = "echo '{[' > study.yaml; sbatch \"$@\""
    jobs = submit(study, *GAZEACT, POINTS, "--profile", profile, first=first)
    assert [job["JobState"] for job in jobs] == ["COMPLETED"] * 2
    assert (study / "study.yaml").read_text() == "{[\n"
    assert_same(study, local, FRAMES, POINTS)


def test_small_cancelled_job_is_noticed_and_retried_with_more(profile, study, local):
    first = 'id=$(sbatch --hold "$@"); scancel $id; echo $id'
    cancelled, retried = submit(study, *GAZEACT, FRAMES, "--profile", profile, first=first)
    assert (cancelled["JobState"], retried["JobState"]) == ("CANCELLED", "COMPLETED")
    assert megabytes(retried) > megabytes(cancelled)
    assert_same(study, local, FRAMES)


def test_failed_job_is_retried_with_more(profile, study):
    first = 'PYTHONHOME=/nowhere sbatch "$@"'
    failed, retried = submit(study, *GAZEACT, FRAMES, "--profile", profile, first=first)
    assert (failed["JobState"], retried["JobState"]) == ("FAILED", "COMPLETED")
    assert megabytes(retried) > megabytes(failed)
    assert retried["TimeLimit"] > failed["TimeLimit"]


def test_deleted_config_from_another_folder_with_a_copied_profile(profile, study, local):
    shutil.copytree(HOME / "profiles" / profile, study.parent / "mine")
    arguments = [FRAMES, "--profile", "mine", "--directory", study.name]
    submit(study, *GAZEACT, *arguments, first='rm study.yaml; sbatch "$@"', cwd=study.parent)
    assert not (study / "study.yaml").exists()
    assert_same(study, local, FRAMES)


def test_edit_cannot_reach_the_jobs_of_plain_snakemake(profile, study, local):
    arguments = ["--snakefile", HOME / "Snakefile", "--profile", HOME / "profiles" / profile]
    arguments += ["--configfile", "study.yaml"]
    submit(study, *SNAKEMAKE, FRAMES, *arguments, first=f'{CHANGE}; sbatch "$@"')
    assert "height: 32" in (study / "study.yaml").read_text()
    assert_same(study, local, FRAMES)


def test_requests_reach_slurm_and_threads_fit_the_node(profile, study):
    (study / "Snakefile").write_text(REQUESTS)
    jobs = submit(study, *SNAKEMAKE, "--profile", HOME / "profiles" / profile)
    asked = [(job["NumCPUs"], megabytes(job), job["TimeLimit"]) for job in jobs]
    assert asked == [("2", 123, "00:07:00")] * 2
    assert sorted("gpu" in job.get("TresPerJob", "") for job in jobs) == [False, True]

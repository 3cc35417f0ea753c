"""The wheel, the conda environment's file, and what Snakemake's linter thinks of the workflow."""

import ast
import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from zipfile import ZipFile

import pytest
import yaml
from hatchling.builders.wheel import WheelBuilder
from pipeline.tiny import Folder

from gazeact.fingerprints import sources

ROOT = Path(__file__).parents[1]
BUNDLED = ["Snakefile", "config", "envs", "profiles", "workflow"]
LAUNCHER_ONLY = {"psutil", "snakemake"}
CONDA_NAMES = {
    "huggingface-hub": "huggingface_hub",
    "isal": "python-isal",
    "matplotlib": "matplotlib-base",
    "opencv-python-headless": "py-opencv",
    "torch": "pytorch",
}


def files(top):
    found = [top, *top.rglob("*")]
    return [path for path in found if path.is_file() and "__pycache__" not in path.parts]


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(folder), versions=["standard"])
    with ZipFile(wheel) as archive:
        archive.extractall(folder / "site")
    return folder / "site"


def test_the_wheel_holds_the_package_and_the_workflow(unpacked):
    wanted = {path.relative_to(ROOT / "src") for path in files(ROOT / "src/gazeact")}
    for name in BUNDLED:
        wanted |= {"gazeact/bundle" / path.relative_to(ROOT) for path in files(ROOT / name)}
    assert {path.relative_to(unpacked) for path in files(unpacked / "gazeact")} == wanted


def test_the_wheel_runs_and_reinstalling_it_elsewhere_reruns_nothing(unpacked, tmp_path):
    study, target = Folder.new(tmp_path / "study"), "results/own/labels.json"
    study.environment = {"PYTHONPATH": str(unpacked)}
    study.run(target)
    other = shutil.copytree(unpacked, tmp_path / "other site", copy_function=shutil.copy)
    study.environment = {"PYTHONPATH": str(other)}
    assert "Nothing to be done" in study.run(target)


def test_the_launcher_takes_gazeact_from_beside_it_and_nothing_else(unpacked, tmp_path):
    site = shutil.copytree(unpacked, tmp_path / "site")
    (site / "pydantic.py").write_text("raise SystemExit('taken from the installation')")
    (tmp_path / "where.py").write_text("import gazeact\nraise SystemExit(gazeact.__file__)")
    launch = [sys.executable, "-P", site / "gazeact/workflow/launch.py", tmp_path]
    job = ['{"script": "where.py"}', os.devnull, "1", "output"]
    result = subprocess.run([*launch, *job], cwd=tmp_path, capture_output=True, text=True)
    assert result.stderr.strip() == str(site / "gazeact/__init__.py")


def test_the_conda_environment_has_every_dependency_of_the_jobs():
    environment = yaml.safe_load((ROOT / "envs/gazeact.yaml").read_bytes())
    assert environment["channels"] == ["conda-forge"]
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    ranges = dict(re.match(r"([\w-]+)(.*)", line).groups() for line in project["dependencies"])
    wanted = {CONDA_NAMES.get(name, name): ranges[name] for name in ranges.keys() - LAUNCHER_ONLY}
    listed = dict(line.split()[:2] for line in environment["dependencies"])
    assert listed == wanted | {"python": listed["python"]}


def test_no_job_imports_what_the_environment_lacks():
    scripts = [*ROOT.glob("workflow/scripts/*.py"), ROOT / "src/gazeact/workflow/job.py"]
    for path in set().union(*map(sources, scripts)):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                assert ast.unparse(node).split()[1].partition(".")[0] not in LAUNCHER_ONLY, path


def test_the_workflow_has_no_lints(tmp_path):
    result = Folder(tmp_path).gazeact("run", "--lint")
    assert result.returncode == 0, result.stdout

"""The workflow as a module of another one."""

import subprocess
import sys

SNAKEFILE = """
from gazeact.commands.places import HOME

configfile: "study.yaml"

rule mine:
    input: "results/own/labels.json"
    output: "mine.json"
    shell: "cp {input} {output}"

module gazeact:
    snakefile: HOME / "Snakefile"
    config: config
    # more

use rule * from gazeact as gazeact_*
"""


def use(study, *arguments, more=""):
    (study.path / "Snakefile").write_text(SNAKEFILE.replace("# more", more))
    return subprocess.run(
        [sys.executable, "-m", "snakemake", *arguments, "--cores", "1"],
        cwd=study.path,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )


def test_a_module_runs_with_the_same_settings_and_leaves_the_default_target(fresh):
    result = use(fresh)
    assert result.returncode == 0, result.stdout
    assert "gazeact_labels" in result.stdout
    assert "007" in (fresh.path / "mine.json").read_text("utf-8")
    assert (fresh.path / "results/summary.txt").exists()
    assert "Nothing to be done" in fresh.run("results/own/labels.json")
    assert len(list(fresh.path.glob("results/settings/config/*.json"))) == 1


def test_a_module_offers_the_tables(fresh):
    result = use(fresh, "results/tables/table8.csv", "--dry-run", "--printshellcmds")
    assert result.returncode == 0, result.stdout
    assert "gazeact_table8" in result.stdout


def test_a_module_checks_the_data_before_any_job(fresh):
    (fresh.path / "my data/v0/0.png").write_text("not a picture")
    result = use(fresh)
    assert result.returncode != 0
    assert "v0" in result.stdout
    assert not (fresh.path / "results/own/labels.json").exists()


def test_a_prefix_is_refused(fresh):
    result = use(fresh, more='prefix: "elsewhere"')
    assert result.returncode != 0
    assert "cannot take a prefix" in result.stdout

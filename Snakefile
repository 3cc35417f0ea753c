# gazeact's workflow. docs/outputs.md lists the targets, and docs/config.md the settings.

from pathlib import Path

from snakemake.exceptions import WorkflowError

from gazeact.workflow.locks import register_cluster_run
from gazeact.workflow.plan import FROZEN_CONFIG, Plan

HOME = Path(str(workflow.current_basedir))
SCRIPTS = HOME / "workflow/scripts"
IS_MODULE = not workflow.modifier.is_main_snakefile()
LACKS_TARGET = workflow.default_target is None  # a workflow that uses this one may have its own

if workflow.modifier.path_modifier.replace_prefix("results/") != "results/":
    raise WorkflowError("gazeact writes to results/, so its module cannot take a prefix")

if workflow.is_main_process:  # a cluster job reads the config that its run froze

    configfile: HOME / "config/config.yaml"


plan = Plan.of(config, SCRIPTS, record=workflow.is_main_process, files=workflow.configfiles)
settings = plan.config


envvars:
    FROZEN_CONFIG,


# Not a rule: an ordering-only input needs `ancient`, which hides the changes downstream of it.
onstart:
    logger.info(plan.check_data())
    if workflow.local_exec:  # the limiter adds a wake-up a second for each job that has run
        workflow.scheduler.job_rate_limiter = None
    else:
        register_cluster_run()


if IS_MODULE and workflow.is_main_process:  # Snakemake skips a module's `onstart`
    logger.info(plan.check_data())


include: "workflow/rules/paths.smk"
include: "workflow/rules/common.smk"
include: "workflow/rules/entries.smk"
include: "workflow/rules/report.smk"
include: "workflow/rules/data.smk"
include: "workflow/rules/networks.smk"
include: "workflow/rules/maps.smk"
include: "workflow/rules/out_of_fold.smk"
include: "workflow/rules/saliency.smk"
include: "workflow/rules/recognition.smk"
include: "workflow/rules/transfer.smk"
include: "workflow/rules/images.smk"
include: "workflow/rules/figures.smk"
include: "workflow/rules/descriptors.smk"
include: "workflow/rules/encoding.smk"
include: "workflow/rules/pruning.smk"
include: "workflow/rules/readout.smk"
include: "workflow/rules/recogniser.smk"
include: "workflow/rules/leaderboard.smk"


rule all:
    default_target: LACKS_TARGET
    input:
        [target for part in plan.parts or ["actions"] for target in TARGETS[part]],

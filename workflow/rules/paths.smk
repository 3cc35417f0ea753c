# Names that the rules share.

import os
import sys

from snakemake.settings.types import DeploymentMethod

from gazeact.config.descriptors import KINDS
from gazeact.config.images import IMAGE_METHODS
from gazeact.config.study import BASELINES, BOW_METHODS, SVM_METHODS
from gazeact.config.pruning import MASKS
from gazeact.study import DEMO_SETS
from gazeact.workflow import launch

ACTIONS = plan.part("actions")
VIDEO_SALIENCY = plan.part("video_saliency")
PRUNING = plan.part("pruning")

LABELS = "results/{dataset}/labels.json"
FRAMES = "results/{dataset}/frames/{batch}.h5"
POINTS = "results/{dataset}/points/{origin}/{batch}.h5"
CUBOIDS = "results/{dataset}/cuboids/{part}/{cuboid}.h5"
NETWORK = "results/models/{dataset}/{network}.safetensors"
MAPS = "results/{dataset}/maps/{network}/{batch}.h5"
GRID = "results/{dataset}/grid/{network}/{batch}.h5"
SALIENCY_SCORES = "results/{dataset}/saliency_scores/{method}.h5"
SVM = "results/models/{dataset}/{method}.h5"
PREDICTIONS = "results/{dataset}/predictions/{method}.h5"
SWEEP = "results/{dataset}/lambda_sweep.csv"
BOXES = "results/{dataset}/boxes.h5"
ISA = "results/models/{dataset}/isa.h5"
DESCRIPTORS = "results/{dataset}/descriptors/{kind}/{batch}.h5"
PRIORITIES = "results/{dataset}/priorities/{kind}/{mask}.h5"
CODEBOOK = "results/models/{dataset}/codebooks/{kind}/{encoder}/{point}.h5"
WORDS = "results/{dataset}/words/{kind}/{batch}.h5"
COMPARISONS = "results/{dataset}/comparisons/{kind}/{point}.h5"
POINT_SCORES = "results/{dataset}/sweep/{kind}/{point}.h5"
TIMINGS = "results/{dataset}/timings/{kind}/{point}.csv"
WEIGHTS = "results/models/pretrained/{role}"
TRANSFER_GRID = "results/{dataset}/transfer/{content}/{batch}.h5"
SVM_PREDICTIONS = {
    "actions": PREDICTIONS,
    "transfer": "results/{dataset}/transfer/predictions/{method}.h5",
}
KEYS = "results/{dataset}/keys/{batch}.h5"
TRACKS = "results/{dataset}/tracks/{batch}.h5"
SUMMARIES = "results/{dataset}/summaries/{batch}.h5"
READOUT = "results/models/{dataset}/readout.safetensors"
RECOGNISER = "results/models/{dataset}/recommended/{piece}.h5"
FOLLOWED = "results/{dataset}/recommended/recommended.h5"
OUR_BOXES = "results/{dataset}/recommended/boxes.h5"
PATCHES = "results/{dataset}/patches/{protocol}/{learner}.h5"
BANKS = "results/models/{dataset}/tica.h5"
SWEEP_ROWS = "results/tables/pruning.h5"

TARGETS = {
    "image_saliency": [
        "results/tables/table3.csv",
        *expand(
            "results/figures/{dataset}/{name}.png",
            dataset=plan.image_sets,
            name=["filters", "maps"],
        ),
    ],
    "transfer": ["results/tables/table8.csv"],
    "video_saliency": ["results/tables/table4.csv", "results/figures/training.png"],
    "pruning": [
        "results/tables/table1.csv",
        *expand("results/figures/{name}.png", name=["masks", "coverage", "cost"]),
        *["results/figures/mean_gaze.png"] * plan.prunes_by_gaze,
    ],
    "actions": [
        *expand(
            "results/tables/{name}.csv",
            name=["table6", "table7", "table8", "table9", "box_overlap"],
        ),
        *expand("results/figures/{name}.png", name=["lambda_sweep", "maps", "boxes", "confusion"]),
    ],
}

ENVIRONMENT = str(HOME / "envs/gazeact.yaml")

# Places reach the command as variables, since a change to its text or params reruns every rule.
IN_CONDA = DeploymentMethod.CONDA in workflow.deployment_settings.deployment_method
os.environ.update(
    GAZEACT_PYTHON="" if IN_CONDA else sys.executable,
    GAZEACT_LAUNCH=launch.__file__,
    GAZEACT_SCRIPTS=str(SCRIPTS),
)

# Every rule's command. `script:` would rerun a rule whenever its file is touched.
RUN = (
    '"${{GAZEACT_PYTHON:-$CONDA_PREFIX/bin/python}}" -P "$GAZEACT_LAUNCH" "$GAZEACT_SCRIPTS"'
    " {params.job:q} {log:q} {threads} {output:q}"
)


wildcard_constraints:
    dataset=r"[\w-]+",
    method=r"[\w-]+",
    kind="|".join(KINDS),
    mask="|".join(MASKS),
    point=rf"all|(?:{'|'.join(MASKS)})-[\d.]+",
    encoder="words|fisher",
    batch="(?:train|test)[01]*",
    protocol="20-70|1-70|fixations",
    role="transfer|backbone",
    cuboid=r"\d+x\d+x\d+",
    network="|".join([*settings.saliency.networks, *settings.actions.networks]),

"""A study as the rules see it: functions from a job's wildcards to its files and settings."""

import os
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, Self

from snakemake.exceptions import WorkflowError
from snakemake.io import expand

from gazeact.config.datasets import Dataset
from gazeact.config.networks import Architecture, Training
from gazeact.config.study import BASELINES, Config, parse_config, read_overlay
from gazeact.config.thesis import LatentSvm
from gazeact.datasets import read
from gazeact.datasets.records import Clip
from gazeact.errors import InputError
from gazeact.fingerprints import digest, of_code, of_files
from gazeact.inspection import inspect
from gazeact.pretrained.hub import weight_files
from gazeact.reporting.provenance import Provenance
from gazeact.study import Study
from gazeact.video import source_files
from gazeact.workflow import batches
from gazeact.workflow.locks import register_run
from gazeact.workflow.resources import ON_VIDEO
from gazeact.workflow.stage import Stage, Wildcards, keep, resolve

FROZEN_CONFIG = "GAZEACT_CONFIG"  # the variable that leads cluster jobs to the run's config
UNUSED_SVM_SETTINGS = {
    "no_box": {
        "lambdas",
        "iterations",
        "box",
        "widths",
        "heights",
        "pooling",
        "boxes",
        "smoothness",
    },
    "lambda_inf": {"lambdas", "iterations"},
    "lambda_0": {"lambdas"},
    "lambda_cv": set(),
    "latent_svm": {"lambdas", "solver"},
}


class Plan(Study):
    """`record` is false in a cluster job, which must leave the main process's records alone."""

    def __init__(self, config: Config, scripts: Path, record: bool) -> None:
        super().__init__(config)
        self._scripts, self._record = scripts, record
        self._split = cache(lambda name: batches.split(self.clips(name)))

    @classmethod
    def of(
        cls, overlay: Mapping[str, Any], scripts: Path, record: bool, files: Sequence[Path] = ()
    ) -> Self:
        """Validate the config and the data sets' tables, and freeze the config for this run."""
        if not record:
            frozen = Path(os.environ[FROZEN_CONFIG]).read_bytes()
            return cls(Config.model_validate_json(frozen), scripts, record)
        try:
            for file in files:
                read_overlay(Path(file))  # Snakemake lets faults pass, such as a repeated key
            plan = cls(parse_config(overlay), scripts, record)
            if not plan.is_demo:
                plan.check()
        except InputError as error:
            raise WorkflowError(str(error)) from None
        register_run()
        text = plan.config.model_dump_json()
        os.environ[FROZEN_CONFIG] = f"results/settings/config/{digest(text)}.json"
        keep(Path(os.environ[FROZEN_CONFIG]), text)
        return plan

    def check_data(self) -> str:
        """Read the data that has changed since the last run, and summarise all that is in use."""
        if self.is_demo:
            return (
                "No data set is declared, so this runs on the demo. `gazeact check` describes it."
            )
        try:
            cache, threads = Path("results/settings/checked"), min(8, os.cpu_count() or 1)
            summary = inspect(self, self.in_use, cache, threads)
        except InputError as error:
            raise WorkflowError(str(error)) from None
        keep(Path("results/summary.txt"), summary)
        return summary

    def stage(self, script: str, rule: str = "", /, **settings: Any) -> Stage:
        """The stage that runs `workflow/scripts/<script>.py`, for a rule of the same name."""
        stage = Stage(rule or script, self._scripts / f"{script}.py", self._record, **settings)
        if script in ON_VIDEO or script == "align_gaze":
            stage.users_files = self._videos if script in ON_VIDEO else self._recordings
        return stage

    def part(self, part: str) -> Callable[[Wildcards], str]:
        """The data set that plays a part, looked up only if a job needs it."""
        return lambda _: self.playing(part)

    def files(
        self, pattern: str, when: Any = True, **fixed: Any
    ) -> Callable[[Wildcards], str | list[str]]:
        """Fill a pattern from `fixed`, then from the wildcards; or give no file if not `when`.

        An open `{origin}` is that of the data set's points. An open `{batch}` is each of its
        batches, or each of one `split`. The result is a list if any value is a sequence.
        """

        def fill(wildcards: Wildcards) -> str | list[str]:
            if not resolve(when, wildcards):
                return []
            values = dict(wildcards.items()) | {k: resolve(v, wildcards) for k, v in fixed.items()}
            if "{origin}" in pattern:
                values.setdefault("origin", self.origin(values["dataset"]))
            if "{batch}" in pattern:
                values.setdefault("batch", self.batches(values["dataset"], values.get("split", "")))
            values = {name: value for name, value in values.items() if f"{{{name}}}" in pattern}
            paths = [str(path) for path in expand(pattern, **values)]
            return paths if any(isinstance(v, list | tuple) for v in values.values()) else paths[0]

        return fill

    def batches(self, name: str, split: str = "") -> list[str]:
        """The names of a data set's batches. The demo's clips do not exist yet, so it has two."""
        self.dataset(name)
        names = batches.SPLITS if self.is_demo else self._split(name)
        return [batch for batch in names if batch.startswith(split)]

    def generated(self, wildcards: Wildcards) -> list[str]:
        """The demo's folder, if it is in use."""
        return [f"results/{wildcards['dataset']}/data"] if self.is_demo else []

    def source(self, name: str, with_gaze: bool = False) -> Dataset:
        """A data set's declaration, less the settings that reading it does not involve."""
        kept = {"layout", "root", "fps", *["gaze", "export"] * with_gaze}
        return Dataset(**self.dataset(name).model_dump(include=kept))

    def network_part(self, wildcards: Wildcards) -> str:
        """The part whose data set trains the job's network."""
        is_saliency = wildcards["network"] in self.config.saliency.networks
        return "video_saliency" if is_saliency else "actions"

    def trained_on(self, wildcards: Wildcards) -> str:
        """The data set that trains the job's network."""
        return self.playing(self.network_part(wildcards))

    def architecture(self, wildcards: Wildcards) -> Architecture:
        """Of the job's network."""
        return self.architectures[wildcards["network"]]

    def training(self, wildcards: Wildcards) -> Training:
        """Of the job's network."""
        network = self.config.saliency.networks.get(wildcards["network"])
        return (network or self.config.actions).training

    def cuboid(self, wildcards: Wildcards) -> str:
        """The size of the network's input, as a file name. Networks of one size share cuboids."""
        return "x".join(map(str, self.architecture(wildcards).cuboid))

    def saliency_methods(self, _: Wildcards) -> list[str]:
        """The rows of table 4. A stand-in has no observers to agree."""
        human = ["human"] if self.origin(self.playing("video_saliency")) == "gaze" else []
        return [*self.config.saliency.networks, "centre_prior", *human]

    def smoothing(self, wildcards: Wildcards) -> float:
        """The blur of the job's maps, in multiples of the data set's sigma."""
        if wildcards["method"] in (*BASELINES, "recommended"):
            return 0
        is_images = wildcards["dataset"] in self.image_sets
        return (self.config.images if is_images else self.config.saliency_scores).smoothing

    def scored_split(self, wildcards: Wildcards) -> str:
        """Table 3 scores the test images, and table 4 all clips."""
        is_table4 = (
            wildcards["dataset"] not in self.image_sets and wildcards["method"] != "recommended"
        )
        return "" if is_table4 else "test"

    @staticmethod
    def svm(settings: LatentSvm) -> Callable[[Wildcards], dict[str, Any]]:
        """The settings that the job's row of table 8 depends on."""
        return lambda w: settings.model_dump(exclude=UNUSED_SVM_SETTINGS[w["method"]])

    @staticmethod
    def watch_weights(name: str) -> str:
        """A fingerprint of a pretrained network's folder. A name on the hub has none."""
        return of_files(weight_files(name) if Path(name).is_dir() else [])

    def provenance(self, part: str) -> Callable[[Wildcards], Provenance]:
        """What a table says of the data behind a part's rows."""

        def describe(_: Wildcards) -> Provenance:
            name, teacher = self.playing(part), self.playing("video_saliency")
            if part == "transfer":
                return self._transfer_provenance(name, teacher)
            return Provenance(
                dataset=name,
                points=self.supervision(name),
                saliency=None if teacher == name else f"{self.supervision(teacher)} on {teacher}",
                replication=teacher == name and self.is_replication(name),
            )

        return describe

    def _transfer_provenance(self, name: str, teacher: str) -> Provenance:
        return Provenance(
            dataset=name,
            points="none",
            saliency=f"{self.supervision(teacher)} on {teacher}",
            replication=self.is_replication(teacher)
            and self.published_as(name) == "olympic_sports",
            known_as="olympic_sports",
        )

    def our_provenance(self, part: str) -> Provenance:
        """What the leaderboard says of the gaze behind the recommended model of a part."""
        teacher = self.playing("video_saliency")
        taught = [f"{self.supervision(k)} on {k}" for k in (*self.readout_start(teacher), teacher)]
        if part == "video_saliency":
            return Provenance(teacher, self.supervision(teacher), ", ".join(taught[:-1]) or None)
        return Provenance(self.playing(part), "none", ", ".join(taught))

    def image_provenances(self, _: Wildcards) -> list[Provenance]:
        """What table 3 says of each image set."""
        self.playing("image_saliency")
        known = {name: self.published_as(name) or "" for name in self.image_sets}
        return [Provenance(k, self.supervision(k), None, bool(v), v) for k, v in known.items()]

    def pruning_provenance(self, _: Wildcards) -> Provenance:
        """What a table says of the data behind the pruning sweep."""
        name, teacher = self.playing("pruning"), self.parts.get("video_saliency")
        return Provenance(
            dataset=name,
            points=self.supervision(name),
            saliency=teacher and f"{self.supervision(teacher)} on {teacher}",
            replication=not self.is_demo
            and read.is_complete_hollywood2(self.dataset(name), self.clips(name)),
        )

    def points(self, _: Wildcards) -> list[str]:
        """The names of the sweep's points."""
        coverages = self.config.pruning.coverages
        return ["all", *(f"{mask}-{coverage:g}" for mask in self.masks for coverage in coverages)]

    def recorded(self, _: Wildcards) -> str:
        """The origin of the pruning set's points, which must be gaze."""
        if not self.prunes_by_gaze:
            raise InputError(f"config: this needs datasets.{self.playing('pruning')}.gaze")
        return "gaze"

    def watch_labels(self, wildcards: Wildcards) -> str:
        """A fingerprint of the clip table, less its paths."""
        clips = self._members(wildcards)
        return digest([(clip.name, clip.split, clip.labels, clip.group) for clip in clips])

    def watch_training_labels(self, wildcards: Wildcards) -> str:
        """A fingerprint of the training clips' classes."""
        return digest([(c.name, c.labels) for c in self._members(wildcards) if c.split == "train"])

    def watch_videos(self, wildcards: Wildcards) -> str:
        """A fingerprint of a batch's footage."""
        return _of_videos(self._members(wildcards))

    def watch_training_videos(self, wildcards: Wildcards) -> str:
        """A fingerprint of a data set's training footage."""
        return _of_videos([clip for clip in self._members(wildcards) if clip.split == "train"])

    def watch_gaze(self, wildcards: Wildcards) -> str:
        """A fingerprint of a batch's recordings. It is kept, since a table can be slow to parse."""
        spec, clips = self.dataset(wildcards["dataset"]), self._members(wildcards)
        files = of_files(self._recordings(wildcards))
        kept = Path(
            "results/settings/gaze",
            digest([files, spec.export, clips, of_code(Path(read.__file__))]),
        )
        if not kept.exists():
            keep(kept, self._watch(read.gaze_state, wildcards))
        return kept.read_text()

    def watch_boxes(self, wildcards: Wildcards) -> str:
        """A fingerprint of the annotated boxes of a batch or a data set."""
        return self._watch(read.box_state, wildcards)

    def _watch(self, state: Callable[[Dataset, Sequence[Clip]], str], wildcards: Wildcards) -> str:
        clips = self._members(wildcards)
        try:
            return state(self.dataset(wildcards["dataset"]), clips) if clips else ""
        except InputError as error:  # which the data check reports, without a traceback
            return digest(str(error))

    def _recordings(self, wildcards: Wildcards) -> list[Path]:
        clips = self._members(wildcards)
        return read.gaze_files(self.dataset(wildcards["dataset"]), clips) if clips else []

    def _videos(self, wildcards: Wildcards) -> list[Path]:
        return [file for clip in self._members(wildcards) for file in source_files(clip.path)]

    def _members(self, wildcards: Wildcards) -> list[Clip]:
        """The job's clips. The demo has none to watch, since a rule makes them."""
        name, batch = wildcards["dataset"], wildcards.get("batch")
        if self.is_demo:
            return []
        return self._split(name)[batch] if batch else self.clips(name)


def _of_videos(clips: Sequence[Clip]) -> str:
    return digest([(clip.name, clip.fps, of_files(source_files(clip.path))) for clip in clips])

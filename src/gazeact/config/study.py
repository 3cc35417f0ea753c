"""The whole config of a study, and how an overlay becomes one."""

from collections.abc import Mapping
from datetime import date
from pathlib import Path
from typing import Annotated, Any, NoReturn, Self

import yaml
from pydantic import NonNegativeInt, StringConstraints, ValidationError, model_validator

from gazeact.config import thesis
from gazeact.config.datasets import Dataset, Use
from gazeact.config.descriptors import Descriptors
from gazeact.config.images import Images
from gazeact.config.networks import Precision
from gazeact.config.pruning import Encoding, Pruning
from gazeact.config.recommended import WEIGHTINGS, Recommended
from gazeact.config.section import Name, Section
from gazeact.config.transfer import Transfer
from gazeact.errors import InputError

RESULT_FOLDERS = ("benchmarks", "figures", "logs", "models", "settings", "tables")
BASELINES = ("centre_prior", "human")
VOTING_METHODS = ("vote_all", "vote_predicted", "vote_gaze")
BOW_METHODS = ("bow_global", "bow_spatial", "bow_temporal")
SVM_METHODS = ("no_box", "lambda_inf", "lambda_0", "lambda_cv", "latent_svm")


class Config(Section):
    """Every setting. The defaults equal `config/config.yaml`."""

    datasets: dict[Name, Dataset] = {}  # noqa: RUF012 (pydantic copies defaults)
    use: Use = Use()
    seed: NonNegativeInt = 0
    device: Annotated[str, StringConstraints(pattern=r"^(auto|cpu|cuda(:\d+)?)$")] = "auto"
    precision: Precision = "auto"
    video: thesis.Video = thesis.Video()
    stand_in: thesis.StandIn = thesis.StandIn()
    saliency: thesis.Saliency = thesis.Saliency()
    actions: thesis.Actions = thesis.Actions()
    maps: thesis.Maps = thesis.Maps()
    voting: thesis.Voting = thesis.Voting()
    latent_svm: thesis.LatentSvm = thesis.LatentSvm()
    transfer: Transfer = Transfer()
    images: Images = Images()
    recommended: Recommended = Recommended()
    saliency_scores: thesis.SaliencyScores = thesis.SaliencyScores()
    intervals: thesis.Intervals = thesis.Intervals()
    descriptors: Descriptors = Descriptors()
    encoding: Encoding = Encoding()
    pruning: Pruning = Pruning()
    figures: thesis.Figures = thesis.Figures()

    @model_validator(mode="after")
    def _sections_agree(self) -> Self:
        for part, name in self.use.roles():
            if name not in self.datasets:
                raise ValueError(f"use.{part}: {name!r} is not declared under `datasets`")
            if part != "image_saliency" and name in self.use.image_saliency:
                raise ValueError(f"use.{part}: needs video, but {name!r} is an image set")
        if self.use.transfer and not (self.use.video_saliency or self.use.actions):
            raise ValueError("use.transfer: needs use.video_saliency, to learn saliency from")
        for name in self.datasets:
            if name.lower() in RESULT_FOLDERS:
                raise ValueError(f"datasets.{name}: results/ has a folder of this name already")
        taken = {*BASELINES, *VOTING_METHODS, *BOW_METHODS, "invariant_s", *SVM_METHODS}
        taken |= {*WEIGHTINGS, "flexible_svm", "readout"}
        for key, family in (("saliency", self.saliency), ("actions", self.actions)):
            for name in taken & family.networks.keys():
                raise ValueError(f"{key}.networks.{name}: this name is taken")
            taken |= family.networks.keys()
        if any(
            box > grid for box, grid in zip(self.latent_svm.largest, self.maps.grid, strict=False)
        ):
            raise ValueError("latent_svm.box is larger than maps.grid")
        return self


def parse_config(*overlays: Mapping[str, Any]) -> Config:
    """Lay each overlay over the defaults, and validate the result."""
    values = Config().model_dump()
    for overlay in overlays:
        values = _merge(values, overlay)
    try:
        return Config.model_validate(values)
    except ValidationError as error:
        faults = []
        for fault in error.errors():
            key = ".".join(map(str, fault["loc"]))
            cause = "unknown key" if fault["type"] == "extra_forbidden" else fault["msg"]
            if fault["type"] in ("string_type", "path_type") and isinstance(
                fault["input"], int | float | date
            ):
                cause = f"YAML reads this as {fault['input']}; put it in quotes to keep it as text"
            faults.append(f"{key}: " * bool(key) + cause.removeprefix("Value error, "))
        raise InputError("config: " + "; ".join(faults)) from None


def read_overlay(path: Path) -> dict[str, Any]:
    """The settings in one YAML file."""
    try:
        overlay = yaml.load(path.read_text("utf-8-sig"), _StrictLoader) or {}
    except UnicodeDecodeError:
        raise InputError(f"{path}: not UTF-8 text; save it as UTF-8") from None
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        advice = "; use spaces, not tabs" * ("'\\t'" in str(error.problem))
        cause = ", ".join(filter(None, (error.context, error.problem)))
        raise InputError(f"{path}, line {line}: {cause}{advice}") from None
    except (OSError, ValueError, RecursionError, yaml.YAMLError) as error:
        raise InputError(f"{path}: {error}") from None
    if not isinstance(overlay, dict):
        raise InputError(f"{path}: expected keys and values")
    return overlay


class _StrictLoader(yaml.SafeLoader):
    """Refuses what YAML would misread in silence. Snakemake reads the same file the usual way."""

    def compose_mapping_node(self, anchor: Any) -> yaml.MappingNode:
        node, seen = super().compose_mapping_node(anchor), set()
        for key in (key for key, _ in node.value if isinstance(key, yaml.ScalarNode)):
            if key.value in seen:
                _refuse(key, "is set twice; keep one")
            if key.tag.endswith((":bool", ":null", ":timestamp")):
                _refuse(key, "is not read as a name; put it in quotes")
            seen.add(key.value)
        return node

    def construct_object(self, node: yaml.Node, deep: bool = False) -> Any:
        try:
            value = super().construct_object(node, deep)
        except (ValueError, LookupError, AttributeError):
            _refuse(node, f"is not a valid {node.tag.rpartition(':')[2]}; put text in quotes")
        if type(value) is int and node.value.lstrip("+") not in (str(value), f"{value:_}"):
            _refuse(node, f"would be read as {value}; write a plain number, or put it in quotes")
        return value


def _refuse(node: yaml.Node, cause: str) -> NoReturn:
    raise yaml.MarkedYAMLError(problem=f"{node.value} {cause}", problem_mark=node.start_mark)


def _merge(base: Mapping[str, Any], overlay: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(base)
    for key, value in overlay.items():
        if isinstance(merged.get(key), dict) and isinstance(value, Mapping | None):
            value = _merge(merged[key], value or {})  # a section left empty changes nothing
        merged[key] = value
    return merged

"""A rule's script, settings and inputs, described so that any change to them reruns it.

Each job is described by one canonical JSON text. The job takes it as a parameter, and it is also
kept under `results/settings/` as an input that is rewritten only when it changes. So reruns stay
right even without `.snakemake/`, and reinstalling the same code reruns nothing.
"""

import json
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

from pydantic_core import to_jsonable_python
from snakemake.exceptions import WorkflowError

from gazeact.errors import InputError
from gazeact.fingerprints import of_code
from gazeact.storage import atomic
from gazeact.workflow import resources
from gazeact.workflow.job import LAST_RUN

Wildcards = Mapping[str, str]


def resolve(value: Any, wildcards: Wildcards) -> Any:
    """A value, or what a function of the wildcards gives."""
    try:
        return value(wildcards) if callable(value) else value
    except InputError as error:
        raise WorkflowError(str(error)) from None


def keep(path: Path, text: str) -> None:
    """Write a file, unless it holds this text already."""
    if not (path.exists() and path.read_text("utf-8") == text):
        with atomic(path) as scratch:
            scratch.write_text(text, "utf-8")


class Stage:
    """Keywords, which may be functions of the wildcards, become arguments of the script's `main`.

    `watch` gives a fingerprint of files that the script reads but Snakemake does not know of.
    """

    def __init__(
        self, rule: str, script: Path, record: bool, /, watch: Any = None, **settings: Any
    ) -> None:
        self._rule = rule
        self.users_files: Callable[[Wildcards], list[Path]] = lambda _: []  # if they size a job
        self._script, self._record, self._watch, self._settings = script, record, watch, settings
        self._inputs: dict[str, Any] = {}
        self._described: dict[tuple[tuple[str, str], ...], str] = {}

    def reads(self, **inputs: Any) -> dict[str, Callable[[Wildcards], Any]]:
        """A rule's `input`: these files, and the record of the job's description."""
        self._inputs = inputs
        files = {name: lambda w, name=name: self._files(name, w) for name in inputs}
        return {**files, "job": self._recorded}

    @property
    def resources(self) -> dict[str, Any]:
        """A rule's `resources`. Snakemake calls these functions once the inputs exist."""
        script = self._rule if self._rule in resources.ON_RESULTS else self._script.stem
        device = self._settings.get("device", "")

        def size(wildcards: Wildcards, input: Iterable[str]) -> resources.Size:
            return resources.size_of(script, self.users_files(wildcards) or input)

        def mem_mb(wildcards: Wildcards, input: Iterable[str], attempt: int) -> int:
            return resources.memory_mb(script, size(wildcards, input), attempt, "cuda" in device)

        def runtime(wildcards: Wildcards, input: Iterable[str], attempt: int) -> int:
            training = resolve(self._settings.get("training"), wildcards)
            epochs = training.epochs if script == "train" else resources.MEASURED_EPOCHS
            return resources.minutes(script, size(wildcards, input), attempt, epochs)

        return {"mem_mb": mem_mb, "runtime": runtime} | ({"gpu": 1} if "cuda" in device else {})

    def job(self, wildcards: Wildcards) -> str:
        """The description of one job."""
        key = tuple(wildcards.items())
        if key not in self._described:
            description = {
                "script": self._script.name,
                "record": str(self._record_path(wildcards)),
                "code": of_code(self._script),
                "files": resolve(self._watch, wildcards),
                "inputs": {name: self._files(name, wildcards) for name in self._inputs},
                "settings": dict(key)
                | {k: resolve(v, wildcards) for k, v in self._settings.items()},
            }
            self._described[key] = json.dumps(to_jsonable_python(description), sort_keys=True)
        return self._described[key]

    def _files(self, name: str, wildcards: Wildcards) -> str | list[str]:
        files = self._inputs[name]
        if isinstance(files, str):
            return files.format_map(dict(wildcards.items()))
        return resolve(files, wildcards)

    def _record_path(self, wildcards: Wildcards) -> Path:
        # Snakemake lists a folder only once, so each record needs a folder of its own.
        values = [value for _, value in wildcards.items()]
        return Path("results/settings", self._rule, *values, "job.json")

    def _recorded(self, wildcards: Wildcards) -> str:
        path = self._record_path(wildcards)
        if self._record:
            _keep_record(path, self.job(wildcards))
        return str(path)


def _keep_record(path: Path, description: str) -> None:
    """Rewrite the record if it differs, or if a job with other settings has finished since.

    That happens when settings are edited during a run, or a job outlives a run that was killed.
    """
    held, last = path.read_text("utf-8") if path.exists() else "", path.with_name(LAST_RUN)
    finished_since = held and last.exists() and last.stat().st_mtime >= path.stat().st_mtime
    if held.rstrip() != description:
        keep(path, description)
    elif finished_since and last.read_text("utf-8") != description:
        keep(path, held + "\n")

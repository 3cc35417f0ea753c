"""A study: its config, its data sets, and the part that each plays."""

from pathlib import Path

from gazeact.checks import check_actions, check_splits, check_unseen
from gazeact.config.datasets import Dataset
from gazeact.config.networks import Architecture
from gazeact.config.study import Config
from gazeact.datasets import read
from gazeact.datasets.clips import read_clips
from gazeact.datasets.records import Clip
from gazeact.errors import InputError

DEMO = "demo"
DEMO_ROOT = Path("results/demo/data")


class Study:
    """With no data set declared, generated demo data plays every part. Otherwise it plays none."""

    def __init__(self, config: Config, demo_root: Path = DEMO_ROOT) -> None:
        self.config = config
        self.is_demo = not config.datasets
        self.datasets = config.datasets or {
            DEMO: Dataset(
                layout="ucf_sports",
                root=demo_root / "ucf_sports",
                gaze=str(demo_root / "gaze_ucfsa"),
                sigma=7,
            )
        }
        parts = {part: DEMO if self.is_demo else name for part, name in config.use}
        parts["video_saliency"] = parts["video_saliency"] or parts["actions"]
        self.parts = {part: name for part, name in parts.items() if name}
        self._clips: dict[str, list[Clip]] = {}

    @property
    def in_use(self) -> list[str]:
        """The data sets that play a part."""
        return sorted(set(self.parts.values()))

    @property
    def architectures(self) -> dict[str, Architecture]:
        """Every saliency and action network, by name."""
        saliency = {name: each.architecture for name, each in self.config.saliency.networks.items()}
        return saliency | self.config.actions.networks

    @property
    def networks_in_use(self) -> list[tuple[str, str]]:
        """Each assigned part's data set and chosen network."""
        families = {"video_saliency": self.config.saliency, "actions": self.config.actions}
        return [(self.parts[p], each.network) for p, each in families.items() if p in self.parts]

    @property
    def cuboid_depth(self) -> int:
        """The frames in the longest cuboid."""
        return max(architecture.cuboid[2] for architecture in self.architectures.values())

    def playing(self, part: str) -> str:
        """The name of the data set that plays a part."""
        if part not in self.parts:
            raise InputError(f"config: this needs use.{part}, the name of a declared data set")
        return self.parts[part]

    def dataset(self, name: str) -> Dataset:
        """A declared data set."""
        if name not in self.datasets:
            raise InputError(f"config: datasets.{name} is not declared")
        return self.datasets[name]

    def clips(self, name: str) -> list[Clip]:
        """A data set's clips."""
        if name not in self._clips:
            self._clips[name] = read_clips(self.dataset(name))
        return self._clips[name]

    def origin(self, name: str) -> str:
        """Where a data set's points come from: `gaze`, or the stand-in `boxes` or `predicted`."""
        spec = self.dataset(name)
        if self.is_demo or read.has_gaze(spec):
            return "gaze"
        if spec.gaze != "boxes" and name == self.parts.get("video_saliency"):
            raise InputError(
                f"config: {name} has no gaze to learn saliency from. Set datasets.{name}.gaze to "
                "its recordings or to `boxes`, or use.video_saliency to another data set"
            )
        return spec.gaze or "predicted"

    def supervision(self, name: str) -> str:
        """What a table's `gaze` column says of a network trained on this data set."""
        origin = self.origin(name)
        return "simulated" if self.is_demo else "recorded" if origin == "gaze" else origin

    def is_replication(self, name: str) -> bool:
        """Whether this is the thesis's data: all of UCF Sports, with recorded gaze."""
        return self.supervision(name) == "recorded" and read.is_complete_ucf_sports(
            self.dataset(name), self.clips(name)
        )

    def check(self) -> None:
        """Refuse what can be seen to be wrong without decoding a video."""
        for part, name in self.parts.items():
            check_splits(name, self.clips(name))
            if part == "actions":
                check_actions(name, self.clips(name))
            self.origin(name)
        if actions := self.parts.get("actions"):
            teacher = self.parts["video_saliency"]
            check_unseen(actions, self.clips(actions), teacher, self.clips(teacher))

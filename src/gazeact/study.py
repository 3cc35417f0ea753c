"""A study: its config, its data sets, and the part that each plays."""

from pathlib import Path

from gazeact.checks import check_classes, check_images, check_splits, check_unseen
from gazeact.config.datasets import Dataset, Use
from gazeact.config.images import IMAGE_METHODS, model_name
from gazeact.config.networks import Architecture
from gazeact.config.pruning import GAZE_MASKS
from gazeact.config.study import Config
from gazeact.config.thesis import Video
from gazeact.datasets import read
from gazeact.datasets.clips import read_clips
from gazeact.datasets.records import Clip
from gazeact.errors import InputError

# Each generated data set's layout, and the folders of its clips and its gaze.
DEMO_SETS = {
    "demo": ("ucf_sports", "ucf_sports", "gaze_ucfsa"),
    "demo_films": ("hollywood2", "Hollywood2", "gaze"),
    "demo_images": ("table", "images", "images"),
}
DEMO_PARTS = Use(actions="demo", pruning="demo_films", image_saliency=("demo_images",))
KIENZLE_IMAGES = 200


class Study:
    """With no data set declared, generated demo data plays every part. Otherwise it plays none."""

    def __init__(self, config: Config, results: Path = Path("results")) -> None:
        self.config = config
        self.is_demo = not config.datasets
        self.datasets = dict(config.datasets)
        for name, (layout, clips, gaze) in DEMO_SETS.items() if self.is_demo else ():
            folder = results / name / "data"
            declared = {"layout": layout, "root": folder / clips, "gaze": str(folder / gaze)}
            self.datasets[name] = Dataset.model_validate(declared | {"sigma": 7})
        use = DEMO_PARTS if self.is_demo else config.use
        use = use.model_copy(update={"video_saliency": use.video_saliency or use.actions})
        self.roles = use.roles()
        self.parts = dict(reversed(self.roles))  # of several image sets, the first
        self.image_sets = [name for part, name in self.roles if part == "image_saliency"]
        self._clips: dict[str, list[Clip]] = {}

    @property
    def in_use(self) -> list[str]:
        """The data sets that play a part."""
        return sorted({name for _, name in self.roles})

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

    @property
    def prunes_by_gaze(self) -> bool:
        """Whether there is a pruning set with gaze. A stand-in does not count."""
        return "pruning" in self.parts and self.origin(self.parts["pruning"]) == "gaze"

    @property
    def masks_left_out(self) -> dict[str, str]:
        """The wanted masks that this study cannot make, with the reason."""
        reasons = {} if self.prunes_by_gaze else dict.fromkeys(GAZE_MASKS, "it has no gaze")
        if "video_saliency" not in self.parts:
            reasons["learned"] = "use.video_saliency is not set"
        wanted = self.config.pruning.masks if "pruning" in self.parts else ()
        return {mask: reasons[mask] for mask in wanted if mask in reasons}

    @property
    def masks(self) -> list[str]:
        """The masks of the pruning sweep."""
        return [mask for mask in self.config.pruning.masks if mask not in self.masks_left_out]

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

    def video(self, name: str) -> Video:
        """The working scale of a data set."""
        is_images = name in self.image_sets
        return Video(height=self.config.images.height) if is_images else self.config.video

    def samplings(self, name: str) -> list[str]:
        """The protocols by which an image set's examples are drawn."""
        return list(dict.fromkeys(self.dataset(name).samplings or self.config.images.samplings))

    def image_models(self, name: str) -> list[str]:
        """The names of the models that are trained on an image set."""
        return [model_name(m, each) for each in self.samplings(name) for m in IMAGE_METHODS]

    def readout_start(self, name: str) -> list[str]:
        """The image set whose readout a data set's continues from, if any."""
        continues = (
            self.config.recommended.readout.start_from_images and name not in self.image_sets
        )
        return self.image_sets[:1] if continues else []

    def origin(self, name: str) -> str:
        """Where a data set's points come from: `gaze`, `boxes`, `predicted` or `none`."""
        spec = self.dataset(name)
        if self.is_demo or read.has_gaze(spec):
            return "gaze"
        if name in self.image_sets:
            raise InputError(f"config: {name} has no gaze, which use.image_saliency needs")
        if spec.gaze != "boxes" and name == self.parts.get("video_saliency"):
            raise InputError(
                f"config: {name} has no gaze to learn saliency from. Set datasets.{name}.gaze to "
                "its recordings or to `boxes`, or use.video_saliency to another data set"
            )
        return spec.gaze or ("predicted" if name == self.parts.get("actions") else "none")

    def supervision(self, name: str) -> str:
        """What a table's `gaze` column says of a network trained on this data set."""
        origin = self.origin(name)
        return "simulated" if self.is_demo else "recorded" if origin == "gaze" else origin

    def is_replication(self, name: str) -> bool:
        """Whether this is the thesis's data: all of UCF Sports, with recorded gaze."""
        return self.supervision(name) == "recorded" and read.is_complete_ucf_sports(
            self.dataset(name), self.clips(name)
        )

    def published_as(self, name: str) -> str | None:
        """Which of the thesis's further data sets this is, if it is one and complete."""
        if self.is_demo:
            return None
        if name.lower() == "kienzle" and len(self.clips(name)) == KIENZLE_IMAGES:
            return "kienzle"  # it has no layout of its own to know it by
        return read.published_as(self.dataset(name), self.clips(name))

    def check(self) -> None:
        """Refuse what can be seen to be wrong without decoding a video."""
        for part, name in self.roles:
            check_splits(name, self.clips(name))
            if part == "image_saliency":
                check_images(name, self.clips(name))
            elif part != "video_saliency":
                negatives = part == "pruning" or self.dataset(name).layout == "hollywood2"
                check_classes(name, self.clips(name), may_lack_labels=negatives)
                if teacher := self.parts.get("video_saliency"):
                    check_unseen(name, self.clips(name), teacher, self.clips(teacher))
            self.origin(name)

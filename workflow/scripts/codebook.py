"""Learn a codebook or a Fisher encoder for each channel, from the training descriptors kept."""

from pathlib import Path

from gazeact.clipstore import open_clips
from gazeact.encoding import vocabulary
from gazeact.encoding.fisher import FisherEncoder
from gazeact.encoding.kmeans import learn_codebook
from gazeact.encoding.masks import survivors
from gazeact.progress import progress
from gazeact.seeds import generator


def main(
    point: str,
    descriptors: list[Path],
    priorities: list[Path],
    size: int,
    starts: int | None,
    samples: int,
    seed: int,
    settings: dict,
    output: Path,
) -> None:
    rng, learnt = generator(seed, "codebook"), dict[str, object]()
    with open_clips(descriptors, "descriptor batch") as clips:
        drawn = vocabulary.sample(clips, survivors(point, priorities, clips), samples, rng)
    for name, values in progress(drawn.channels.items(), "clustering", "channel"):
        if starts:
            learnt[name] = learn_codebook(values, size, starts, rng)
        else:
            learnt[name] = FisherEncoder.fit(values, size, rng)
    vocabulary.save(learnt, output, settings)

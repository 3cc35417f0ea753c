"""Encode each clip's kept descriptors, and compare every pair of clips."""

from pathlib import Path

import numpy as np

from gazeact.clipstore import open_clips
from gazeact.encoding.bags import compare, histograms, votes
from gazeact.encoding.masks import survivors
from gazeact.progress import progress
from gazeact.storage import write_hdf5


def main(
    point: str,
    descriptors: list[Path],
    priorities: list[Path],
    words: list[Path],
    codebook: list[Path],
    encoder: str,
    settings: dict,
    output: Path,
) -> None:
    if codebook:
        from gazeact.encoding import vocabulary  # slow to import, and shared words do without

        books = vocabulary.load(*codebook)
    features = []
    with open_clips(descriptors, "descriptor batch") as clips, open_clips(words, "words") as shared:
        kept = survivors(point, priorities, clips)
        for name, clip in progress(clips.items(), "encoding"):
            rows, weights = kept[name], votes(clip)[kept[name]]
            if words:
                features.append(
                    histograms(shared[name][:][rows], weights, shared[name].attrs["size"])
                )
            elif encoder == "words":
                size = max(len(book.words) for book in books.values())
                features.append(
                    histograms(vocabulary.assign_clip(books, clip, rows), weights, size)
                )
            else:
                features.append(vocabulary.fisher_vectors(books, clip, rows, weights))
    counts = np.array([(rows.sum(), len(rows)) for rows in kept.values()]).sum(axis=0)
    with write_hdf5(output, "comparisons", settings) as file:
        file.update(comparisons=compare(features, encoder), kept=[counts[0] / max(counts[1], 1)])

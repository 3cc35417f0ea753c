"""Give each descriptor of a batch its words from the shared codebook."""

from pathlib import Path

from gazeact.clipstore import key, open_clips
from gazeact.encoding import vocabulary
from gazeact.encoding.masks import UNPRUNED, survivors
from gazeact.progress import progress
from gazeact.storage import write_hdf5


def main(descriptors: Path, codebook: Path, settings: dict, output: Path) -> None:
    books = vocabulary.load(codebook)
    size = max(len(book.words) for book in books.values())
    with (
        open_clips([descriptors], "descriptor batch") as clips,
        write_hdf5(output, "words", settings) as file,
    ):
        for name, kept in progress(survivors(UNPRUNED, [], clips).items(), "assigning"):
            words = vocabulary.assign_clip(books, clips[name], kept)
            file.create_dataset(key(name), data=words).attrs["size"] = size

"""The latent SVM on the backbone's features, steered by the actor maps."""

from pathlib import Path

from gazeact.config.thesis import LatentSvm
from gazeact.labels import Labels
from gazeact.recognition.boxes import BoxSpace
from gazeact.recognition.selection import select
from gazeact.recognition.svm_files import write_svm
from gazeact.recommended.summaries import read_summaries


def main(
    labels: Path,
    summaries: list[Path],
    svm: LatentSvm,
    seed: int,
    settings: dict,
    outputs: list[Path],
) -> None:
    table = Labels.load(labels)

    def space(own: Labels) -> BoxSpace:
        cells, actor = (
            read_summaries(summaries, own.clips, name) for name in ("cells", "saliency")
        )
        return BoxSpace(cells, actor, svm)

    model, trials = select("lambda_cv", space(table.train), table.train, svm, seed)
    frames = read_summaries(summaries, table.test.clips, "frames")
    write_svm(model, trials, space(table.test), table, settings, outputs, frames=frames)

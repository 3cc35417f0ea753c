"""`gazeact predict`: the class, scores and boxes of new videos, as CSV."""

import csv
import json
import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path

from gazeact.commands.applying import add_model_options
from gazeact.recommended.actions import ActionModel
from gazeact.recommended.apply import predictions
from gazeact.reporting.markup import inert


def main(parser: ArgumentParser, arguments: Sequence[str]) -> None:
    parser.add_argument("videos", type=Path, nargs="+", help="videos or folders of frames")
    add_model_options(parser)
    given = parser.parse_args(arguments)
    model = ActionModel.load(given.model, given.backbone, given.device, given.precision)
    found = predictions(given.videos, model, given.overlay, given.fps, given.threads)
    writer = csv.writer(sys.stdout, lineterminator="\n")
    for row, (video, each) in enumerate(zip(given.videos, found, strict=True)):
        if not row:
            writer.writerow(["video", "label", *(f"score_{name}" for name in each.scores), "boxes"])
        scores = (f"{score:.6f}" for score in each.scores.values())
        boxes = json.dumps(
            each.boxes.round().astype(int).to_numpy().tolist(), separators=(",", ":")
        )
        writer.writerow([inert(str(video)), inert("|".join(each.labels)), *scores, boxes])
        sys.stdout.flush()

"""Any damage to a table or a config gives a result or an `InputError`."""

import random
from contextlib import suppress

import cv2
import numpy as np
import pytest

from gazeact.config.datasets import Dataset
from gazeact.config.study import parse_config, read_overlay
from gazeact.datasets import read
from gazeact.errors import InputError

PIECES = [
    *(bytes([byte]) for byte in b",;\t\n\r\"' .-_:#[]{}&*!|?\0\xff"),
    *b"nan inf 1e999 1e300 -1 007 no null 2024-13-45 <<: 0x_ ._ clip ../".split(),
    *(b"!!int ", b"!!bool ", b"!!set ", b"!!timestamp ", b"9" * 5000, b"[" * 600),
]
TABLES = {
    "clips.csv": b"clip,path,split,label\na,a.png,train,x|y\nb,b.png,test,\n",
    "fixations.csv": b"clip,subject,start,end,x,y\na,1,0.5,1,2,3\na,1,0.52,2,4,5\nb,1,0,1,6,7\n",
    "boxes.csv": b"clip;frame;x;y;w;h\na;0;1,5;2;3;4\n",
}
SAMPLES = {"columns": {"time": "start"}, "clock": "first_row", "origin": "centre"}
STUDY = b"""datasets:
  own:
    layout: table
    root: data
    export: {columns: {x: Gaze X}, lost: [0], coordinates: screen, screen: [4, 3]}
use: {actions: own, image_saliency: []}
actions: {networks: {network_3: false}}
latent_svm: {lambdas: [0, 5]}
seed: 1
"""


def mutants(data, count):
    rng = random.Random(0)
    for _ in range(count):
        mutant = bytearray(data)
        for _ in range(rng.randint(1, 2)):
            at = rng.randrange(len(mutant) + 1)
            mutant[at : at + rng.choice([0, 0, 1, 3, 200])] = rng.choice([b"", *PIECES])
        yield mutant


@pytest.mark.parametrize(
    ("name", "export"), [*((name, None) for name in TABLES), ("fixations.csv", SAMPLES)]
)
def test_tables(tmp_path, name, export, count=80):
    for clip in "ab":
        cv2.imwrite(str(tmp_path / f"{clip}.png"), np.zeros((9, 9), np.uint8))
    for file, data in TABLES.items():
        (tmp_path / file).write_bytes(data)
    spec = Dataset(layout="table", root=tmp_path, export=export)
    clips = read.read_clips(spec)
    for mutant in mutants(TABLES[name], count):
        (tmp_path / name).write_bytes(mutant)
        with suppress(InputError):
            if name == "clips.csv":
                read.read_clips(spec)
            else:
                (read.read_boxes if name == "boxes.csv" else read.read_gaze)(spec, clips, clips)


def test_config(tmp_path, count=300):
    for mutant in mutants(STUDY, count):
        (tmp_path / "study.yaml").write_bytes(mutant)
        with suppress(InputError):
            parse_config(read_overlay(tmp_path / "study.yaml"))

"""Train one network, resuming if an earlier attempt at the same job was interrupted."""

import json
from pathlib import Path

from gazeact.config.networks import Architecture, Precision, Training
from gazeact.fingerprints import digest, of_files
from gazeact.networks.model import CuboidNet, save
from gazeact.networks.training import train
from gazeact.storage import read_hdf5


def main(
    cuboids: Path,
    architecture: Architecture,
    training: Training,
    seed: int,
    device: str,
    precision: Precision,
    threads: int,
    description: str,
    settings: dict,
    output: Path,
) -> None:
    checkpoint = output.with_suffix(".resume")  # not an output, or Snakemake would delete it
    with read_hdf5(cuboids, "cuboids") as file:
        pixels = file["cuboids"]
        net = CuboidNet(architecture, pixels.shape[-1], file["classes"].asstr()[:].tolist(), seed)
        history = train(
            net,
            pixels,
            file["labels"][:],
            training,
            seed=seed,
            device=device,
            precision=precision,
            threads=threads,
            checkpoint=checkpoint,
            key=digest([description, of_files([cuboids])]),
        )
        save(net, output, settings | {"cuboids": json.loads(file.attrs["settings"])}, history)
    checkpoint.unlink()

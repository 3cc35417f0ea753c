"""Time every stage and command on a small and a large generated study, and then against peers.

Each stage stands beside its own time on the small study, and each command beside a plain way to
do its job. The report is Markdown on standard output.
"""

import json
import os
import subprocess
import sys
from argparse import ArgumentParser
from pathlib import Path
from time import perf_counter

import numpy as np
import pandas as pd
from generated import write_study, write_video

HERE = Path(__file__).resolve().parent
GAZEACT = [sys.executable, "-m", "gazeact"]
MODELS = [f"results/models/{name}.safetensors" for name in ("video_saliency", "actions")]
TARGETS = ["all", "results/tables/leaderboard.csv", *MODELS]
VIDEOS = {"small": ((320, 240), 48), "large": ((1280, 720), 240)}


def run(command: list, folder: Path) -> tuple[float, float]:
    """Wall seconds and peak MB."""
    with (folder / "benchmark.log").open("a") as log:
        start = perf_counter()
        process = subprocess.Popen(command, cwd=folder, stdout=log, stderr=log)
        _, status, used = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{' '.join(map(str, command))} failed; see {log.name}")
    return perf_counter() - start, used.ru_maxrss / 1024


def stages(folder: Path) -> pd.DataFrame:
    """Each script's jobs, their CPU seconds and their peak memory, from the workflow's notes."""
    paths = (folder / "results/benchmarks/usage").rglob("*.json")
    notes = pd.DataFrame([json.loads(path.read_bytes()) for path in paths]).drop_duplicates("job")
    columns = {"jobs": ("job", "size"), "cpu_s": ("cpu_seconds", "sum"), "MB": ("peak_mb", "max")}
    return notes.groupby(notes["script"].str.removesuffix(".py")).agg(**columns)


def commands(folder: Path, video: Path, cores: str) -> dict[str, tuple[float, float]]:
    """The commands on one study and one video, each followed by its baseline if it has one."""
    baseline = [sys.executable, HERE / "baselines.py"]
    work = {
        "check": [*GAZEACT, "check"],
        "run --dry-run, all built": [*GAZEACT, "run", *TARGETS, "--dry-run", "--cores", cores],
        **{
            f"describe --kind {kind}": [*GAZEACT, "describe", video, "--kind", kind, "-o", "out.h5"]
            for kind in ("trajectories", "hoghof", "isa")
        },
        "baseline: OpenCV's optical flow alone": [*baseline, "flow", video],
        "saliency": [*GAZEACT, "saliency", video, "--model", MODELS[0], "-o", "out.h5"],
        "predict": [*GAZEACT, "predict", video, "--model", MODELS[1]],
        "baseline: the backbone in transformers, on each frame": [*baseline, "backbone", video],
    }
    return {name: run(command, folder) for name, command in work.items()}


def show(title: str, table: pd.DataFrame) -> None:
    print(f"\n## {title}\n\n{table.round(1).to_markdown()}", flush=True)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="for the studies; a second run reuses them")
    parser.add_argument(
        "--clips", type=int, nargs=2, default=(171, 1707), metavar=("SMALL", "LARGE")
    )
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--cores", default="2")
    parser.add_argument("--peer", help="the original DenseTrack program")
    given = parser.parse_args()

    by_stage, by_command, videos = {}, {}, []
    for (name, shape), clips in zip(VIDEOS.items(), given.clips, strict=True):
        folder = given.folder.resolve() / name
        if not folder.exists():
            write_study(folder, clips, given.seed)
        videos.append(folder / "video.avi")
        write_video(videos[-1], "left", np.random.default_rng(given.seed), *shape)
        run([*GAZEACT, "run", *TARGETS, "--cores", given.cores], folder)
        by_stage[name] = stages(folder)
        timed = commands(folder, videos[-1], given.cores)
        by_command[name] = pd.DataFrame.from_dict(timed, "index", columns=["s", "MB"])

    table = pd.concat(by_stage, axis=1).sort_values(("large", "cpu_s"), ascending=False)
    table.loc["all"] = [table[c].max() if c[1] == "MB" else table[c].sum() for c in table]
    table["growth", ""] = table["large", "cpu_s"] / table["small", "cpu_s"]
    tables = {"Stages": table, "Commands": pd.concat(by_command, axis=1)}
    for title, each in tables.items():
        show(title, each.set_axis(each.columns.map(" ".join), axis=1))

    descriptors = ["descriptors.py", videos[0], *(["--peer", given.peer] if given.peer else [])]
    words = ["words.py", videos[1], "--samples", "20000", "--words", "1000"]
    for script, *arguments in [["networks.py"], ["tica.py"], words, ["chi2.py"], descriptors]:
        print(f"\n## {script}\n", flush=True)
        subprocess.run([sys.executable, HERE / script, *arguments], check=True)


if __name__ == "__main__":
    main()

"""Time the video descriptors against the original Dense Trajectories C++. Prints Markdown.

The yardstick is OpenCV's single-threaded Farnebäck flow over the same frames, already decoded.
Every other time includes decoding and writing.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path

import av
import cv2
import numpy as np

# Name: (kind, settings).
EXTRACTORS = {
    "trajectories": ("trajectories", {}),
    "fast": ("trajectories", {"preset": "fast"}),
    "hoghof": ("hoghof", {}),
    "isa": ("isa", {}),
}
TRAJECTORY_VALUES = 436
PEER_THREADS = ("OMP_NUM_THREADS", "OPENCV_FOR_THREADS_NUM", "OPENCV_FFMPEG_THREADS")


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def header(title: str, *columns: str) -> None:
    print(f"\n### {title}\n")
    row(*columns)
    row("---", *["---:"] * (len(columns) - 1))


def seconds(call: Callable[[], object]) -> float:
    start = time.perf_counter()
    call()
    return time.perf_counter() - start


def grey_frames(video: Path) -> list[np.ndarray]:
    with av.open(str(video)) as container:
        return [frame.to_ndarray(format="gray") for frame in container.decode(video=0)]


def time_yardstick(frames: Sequence[np.ndarray]) -> float:
    cv2.setNumThreads(1)
    flow = cv2.calcOpticalFlowFarneback
    return sum(
        seconds(partial(flow, a, b, None, 0.5, 3, 15, 3, 5, 1.2, 0)) for a, b in pairwise(frames)
    )


def time_peer(peer: Path, video: Path) -> tuple[float, int, int]:
    """Return the seconds taken, and the rows and bytes of text written."""
    env = os.environ | dict.fromkeys(PEER_THREADS, "1")
    command = [peer.resolve(), video.resolve()]
    with tempfile.TemporaryFile() as text:
        taken = seconds(partial(subprocess.run, command, stdout=text, env=env, check=True))
        text.seek(0)
        return taken, sum(1 for _ in text), text.tell()


def bytes_a_value(size: int, rows: int) -> str:
    return f"{size / (rows * TRAJECTORY_VALUES):.2f}" if rows else ""


def compare(video: Path, peer: Path | None, repeats: int, output: Path) -> None:
    """Print one video's table: the yardstick, the peer and each extractor, warmed up."""
    frames = grey_frames(video)
    height, width = frames[0].shape
    title = f"{video.name}: {width}×{height}, {len(frames)} frames"
    header(
        title,
        "Method",
        "Rows",
        "Seconds",
        "× yardstick",
        "Speed-up over peer",
        "Speed-up on 2 threads",
        "Bytes a value",
    )
    yardstick = time_yardstick(frames)
    row("yardstick", "", f"{yardstick:.2f}", "1.00", "", "", "")
    if peer:
        theirs, rows, size = time_peer(peer, video)
        cost = f"{theirs / yardstick:.2f}"
        row("peer", rows, f"{theirs:.2f}", cost, "1.0", "", bytes_a_value(size, rows))

    # Imported here so that --command forks from a small process: peak memory is inherited.
    from gazeact.descriptors.describe import describe_to_file, make_extractor

    for name, (kind, settings) in EXTRACTORS.items():
        describe = partial(describe_to_file, video, output, make_extractor(kind, **settings))
        best = {}
        cv2.setNumThreads(1)
        rows = describe(threads=1)  # The warm-up.
        for threads in (1, 2):
            best[threads] = min(seconds(partial(describe, threads=threads)) for _ in range(repeats))
        row(
            name,
            rows,
            f"{best[1]:.2f}",
            f"{best[1] / yardstick:.2f}",
            f"{theirs / best[1]:.1f}" if peer and kind == "trajectories" else "",
            f"{best[1] / best[2]:.2f}",
            bytes_a_value(output.stat().st_size, rows) if name == "trajectories" else "",
        )


def run_command(command: Sequence[str]) -> tuple[float, float]:
    """Return a command's wall time in seconds and its peak resident memory in MB."""
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    unit = 1 if sys.platform == "darwin" else 1024
    return time.perf_counter() - start, usage.ru_maxrss * unit / 1e6


def commands(video: Path, repeats: int, output: Path) -> None:
    """Print one video's table for `gazeact describe`: the fastest run of each extractor."""
    header(f"{video.name}: `gazeact describe`", "Method", "Seconds", "Peak memory (MB)")
    for name, (kind, settings) in EXTRACTORS.items():
        command = [sys.executable, "-m", "gazeact", "describe", str(video), "--kind", kind]
        for option, value in settings.items():
            command += [f"--{option}", value]
        command += ["-o", str(output), "--threads", "1"]
        taken, memory = min(run_command(command) for _ in range(repeats))
        row(name, f"{taken:.2f}", f"{memory:.0f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("videos", nargs="+", type=Path, metavar="VIDEO")
    parser.add_argument("--peer", type=Path, metavar="BINARY", help="the original's DenseTrack")
    parser.add_argument("--repeats", type=int, default=2, metavar="N", help="take the best of N")
    parser.add_argument("--command", action="store_true", help="time and memory of the command")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder) / "descriptors.h5"
        for video in args.videos:
            if args.command:
                commands(video, args.repeats, output)
            else:
                compare(video, args.peer, args.repeats, output)


if __name__ == "__main__":
    main()

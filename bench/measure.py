"""What the benchmark commands share: running programs, and comparing pictures."""

import argparse
import contextlib
import json
import math
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

BENCH = Path(__file__).resolve().parent
GALLERY = BENCH.parent / "gallery"
DEFAULT_ZEROSET = BENCH.parent / "build" / "zeroset"


@dataclass
class Run:
    output: str
    seconds: float
    cpu_seconds: float
    peak_mb: float


def run(command: list[Any], env: dict[str, str] | None = None, to: Path | None = None) -> Run:
    """Runs a command to its end. Its output is returned, or written to the file `to`."""
    words = [str(word) for word in command]
    with open(to or os.devnull, "wb") as file:
        start = time.monotonic()
        with subprocess.Popen(words, stdout=file if to else subprocess.PIPE, env=os.environ | (env or {})) as child:
            output = child.stdout.read().decode() if child.stdout else ""
            _, status, usage = os.wait4(child.pid, 0)
            child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode:
        raise subprocess.CalledProcessError(child.returncode, words)
    return Run(output, time.monotonic() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6)


@contextlib.contextmanager
def started(command: list[Any], **options: Any) -> Iterator["subprocess.Popen[bytes]"]:
    with subprocess.Popen([str(word) for word in command], **options) as child:
        try:
            yield child
        finally:
            child.terminate()


def bench(zeroset: Path, scene: Path, options: list[Any], env: dict[str, str] | None = None) -> dict[str, Any]:
    result: dict[str, Any] = json.loads(run([zeroset, "bench", scene, *options], env).output)
    return result


def require_program(zeroset: Path) -> None:
    if not zeroset.is_file():
        sys.exit(f"{zeroset} is missing: run make, or give --zeroset")


def parse_with_program(parser: argparse.ArgumentParser) -> argparse.Namespace:
    """Adds the options that choose the program and its device."""
    parser.add_argument("--zeroset", type=Path, default=DEFAULT_ZEROSET, metavar="PROGRAM")
    parser.add_argument("--device", choices=["cpu", "gpu"], default="cpu")
    arguments = parser.parse_args()
    require_program(arguments.zeroset)
    return arguments


def sample_picture(path: Path, width: int, height: int) -> bytes:
    """Some 100,000 evenly spread pixels of a file that ends in raw RGB, as a PPM does."""
    step = max(1, round(math.sqrt(width * height / 100_000)))
    samples = bytearray()
    with open(path, "rb") as file:
        for y in range(step // 2, height, step):
            file.seek(3 * width * (y - height), os.SEEK_END)
            row = file.read(3 * width)
            for x in range(step // 2, width, step):
                samples += row[3 * x:3 * x + 3]
    return bytes(samples)


def agreement(a: bytes, b: bytes, levels: int = 8) -> float:
    """The share of pixels whose channels all differ by `levels` at most."""
    close = [abs(x - y) <= levels for x, y in zip(a, b, strict=True)]
    return sum(map(all, zip(close[0::3], close[1::3], close[2::3]))) / (len(a) // 3)


def correlation(a: bytes, b: bytes) -> float:
    """Pearson's coefficient: near 1 for one view under slightly different shading, and near 0 for another view."""
    mean_a, mean_b = sum(a) / len(a), sum(b) / len(b)
    spread = math.sqrt(sum((x - mean_a) ** 2 for x in a) * sum((y - mean_b) ** 2 for y in b))
    return sum((x - mean_a) * (y - mean_b) for x, y in zip(a, b, strict=True)) / spread if spread else 0

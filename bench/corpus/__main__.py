"""Runs a folder of shaders (Shadertoy exports, or GLSL files) in zeroset, beside Chromium and llvmpipe.

    python3 bench/corpus FOLDER OUT [STEP...]

Each step leaves a record of each shader under OUT, and skips the shaders that have one. A report follows.
    cpu, gpu              zeroset renders a small picture
    browser               so does Chromium's WebGL 2, as the reference
    nudged                the browser renders those that differ again, with a slightly different sine
    llvmpipe              so does llvmpipe, as a second opinion
    time-cpu, time-gpu    zeroset's compile and frame times; for the CPU, each followed at once by llvmpipe's
"""
from __future__ import annotations

import argparse
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import browser
import media
import report
import runners
from shaders import Shader, read_folder, save_record

STEPS = ["cpu", "gpu", "browser", "nudged", "llvmpipe", "time-cpu", "time-gpu"]
DEFAULT_STEPS = ["cpu", "browser", "nudged", "llvmpipe", "time-cpu"]
BUILD = Path(__file__).resolve().parents[2] / "build"


def run_step(step: str, shaders: list[Shader], setup: runners.Setup, out: Path, jobs: int) -> None:
    folder = out / step
    folder.mkdir(parents=True, exist_ok=True)

    def run_one(shader: Shader) -> None:
        if step == "time-cpu":
            record = runners.time_zeroset(setup, shader, "cpu")
            record |= {"peers": runners.time_llvmpipe(setup, shader), "kind": shader.kind}
        elif step == "time-gpu":
            record = runners.time_zeroset(setup, shader, "gpu")
        elif step == "llvmpipe":
            record = runners.render_llvmpipe(setup, shader, folder / f"{shader.name}.png")
        else:
            record = runners.render(setup, shader, step, folder / f"{shader.name}.png")
        save_record(folder, shader, record)

    waiting = [shader for shader in shaders if not (folder / f"{shader.name}.json").exists()]
    if step in ("nudged", "llvmpipe"):
        unlike = report.differing(out, "cpu") | report.differing(out, "gpu")
        waiting = [shader for shader in waiting if shader.name in unlike]
    if step in ("browser", "nudged"):
        browser.render_all(waiting, folder, setup.seconds, browser.NUDGE if step == "nudged" else "")
    else:
        with ThreadPoolExecutor(jobs) as pool:
            list(pool.map(run_one, waiting))


def main() -> None:
    parser = argparse.ArgumentParser("bench/corpus", description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("steps", nargs="*", default=DEFAULT_STEPS, help=f"default: {' '.join(DEFAULT_STEPS)}")
    parser.add_argument("--zeroset", type=Path, default=BUILD / "zeroset")
    parser.add_argument("--mesa", type=Path, help="the prefix of a newer Mesa, as a second peer")
    parser.add_argument("--first", type=int, help="run only this many shaders")
    parser.add_argument("--jobs", type=int, default=1, help="shaders at once; more than one disturbs timings")
    parser.add_argument("--threads", type=int, default=0, help="for zeroset and llvmpipe alike; default: all cores")
    parser.add_argument("--seconds", type=float, default=60, help="the time limit for one shader")
    args = parser.parse_args()
    if unknown := set(args.steps) - set(STEPS):
        parser.error(f"unknown step {unknown.pop()}: there are {', '.join(STEPS)}")

    shaders = read_folder(args.folder)[:args.first]
    setup = runners.Setup(args.zeroset, args.mesa, args.out / "media", args.seconds, args.threads)
    media.write_folder(setup.media, shaders)
    for step in args.steps:
        run_step(step, shaders, setup, args.out, args.jobs)
    report.report(args.out)


if __name__ == "__main__":
    main()

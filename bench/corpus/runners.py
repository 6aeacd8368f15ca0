"""Runs one shader in zeroset or llvmpipe, and records what happened."""
from __future__ import annotations

import json
import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from job import describe_job
from report import agree, blank
from shaders import FPS, FRAME, HEIGHT, START_TIME, WIDTH, Json, Shader

TIMED_WIDTH, TIMED_HEIGHT, TIMED_FRAMES = 480, 270, 3


@dataclass
class Setup:
    zeroset: Path
    mesa: Path | None
    media: Path
    seconds: float
    threads: int


def run(command: list[object], seconds: float, environment: dict[str, str] | None = None) -> Json:
    try:
        done = subprocess.run([str(word) for word in command], capture_output=True, text=True, errors="replace",
                              timeout=seconds, env={**os.environ, **(environment or {})}, check=False)
    except subprocess.TimeoutExpired:
        return {"outcome": "timed out"}
    if done.returncode == 0:
        return {"outcome": "rendered", "output": done.stdout}
    return {"outcome": "refused" if done.returncode in (1, 2) else "crashed", "message": done.stderr[-400:]}


def zeroset_command(setup: Setup, verb: str, shader: Shader, device: str) -> list[object]:
    threads = ["--threads", setup.threads] if device == "cpu" and setup.threads else []
    return [setup.zeroset, verb, shader.path, "--device", device, "--media", setup.media, *threads]


def render(setup: Setup, shader: Shader, device: str, picture: Path) -> Json:
    with tempfile.TemporaryDirectory(dir=picture.parent) as folder:
        record = run([*zeroset_command(setup, "render", shader, device), "--size", f"{WIDTH}x{HEIGHT}", "--time",
                      START_TIME, "--fps", FPS, "--frames", f"{FRAME}:{FRAME}", "-o", f"{folder}/%d.png"],
                     setup.seconds)
        if record["outcome"] == "rendered":
            Path(folder, f"{FRAME}.png").replace(picture)
    return record


def time_zeroset(setup: Setup, shader: Shader, device: str) -> Json:
    record = run([*zeroset_command(setup, "bench", shader, device), "--size", f"{TIMED_WIDTH}x{TIMED_HEIGHT}",
                  "--time", 1, "--runs", TIMED_FRAMES], setup.seconds)
    return {**record, **json.loads(record.get("output", "{}"))}


def peers(setup: Setup) -> dict[str, tuple[str, dict[str, str]]]:
    """Each way of running llvmpipe: peer.py's stage, and the environment."""
    # Without zeroed variables, llvmpipe drops all that depends on one, and draws another picture than a browser.
    plain = {"MESA_SHADER_CACHE_DISABLE": "true", "LIBGL_ALWAYS_SOFTWARE": "true", "glsl_zero_init": "true",
             "PYOPENGL_PLATFORM": "egl", "EGL_PLATFORM": "surfaceless"}
    if setup.threads:
        plain["LP_NUM_THREADS"] = str(setup.threads)
    found = {"system fragment": ("fragment", plain)}
    if setup.mesa:
        newer = {**plain, "LD_LIBRARY_PATH": str(setup.mesa / "lib"),
                 "__EGL_VENDOR_LIBRARY_FILENAMES": str(setup.mesa / "share/glvnd/egl_vendor.d/50_mesa.json")}
        found["newer fragment"] = ("fragment", newer)
        found["newer compute"] = ("compute", {**newer, "LP_NATIVE_VECTOR_WIDTH": "512"})
    return found


def play(setup: Setup, job: Json, peer: str, picture: Path) -> Json:
    stage, environment = peers(setup)[peer]
    with tempfile.NamedTemporaryFile("w") as file:
        file.write(json.dumps(job))
        file.flush()
        return run([sys.executable, Path(__file__).with_name("peer.py"), stage, file.name, picture], setup.seconds,
                   environment)


def render_llvmpipe(setup: Setup, shader: Shader, picture: Path) -> Json:
    return play(setup, describe_job(shader), "newer fragment" if setup.mesa else "system fragment", picture)


def time_llvmpipe(setup: Setup, shader: Shader) -> dict[str, float]:
    """The milliseconds a frame of each peer that draws the shader."""
    timing = {"width": TIMED_WIDTH, "height": TIMED_HEIGHT, "start": 1, "fps": 1000, "frame": TIMED_FRAMES}
    job, times = describe_job(shader) | timing, {}
    with tempfile.TemporaryDirectory() as folder:
        for peer, (stage, _) in peers(setup).items():
            picture, fragment = Path(folder, f"{stage}.png"), Path(folder, "fragment.png")
            record = play(setup, job, peer, picture)
            if record["outcome"] != "rendered" or blank(picture):
                continue
            # A compute shader has no derivatives, so it may read other mipmap levels.
            if fragment.exists() and agree(picture, fragment):
                times[peer] = float(record["output"])
    return times

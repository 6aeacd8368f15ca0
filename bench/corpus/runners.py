"""Runs one shader in zeroset or llvmpipe, and records what happened."""
from __future__ import annotations

import json
import os
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from shaders import FPS, FRAME, HEIGHT, START_TIME, WIDTH, Json, Shader

TIMED_WIDTH, TIMED_HEIGHT, TIMED_FRAMES = 480, 270, 3

# The inputs that glrun does not declare. It runs one pass, with no channels.
PEER_INPUTS = """#define HW_PERFORMANCE 1
uniform float iTimeDelta = .001, iFrameRate = 1000., iSampleRate = 44100., iChannelTime[4];
uniform vec4 iDate = vec4(2000, 0, 1, 1); uniform vec3 iChannelResolution[4];
"""


@dataclass
class Setup:
    zeroset: Path
    glrun: Path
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
    """Each way of running llvmpipe: glrun's stage, and the environment."""
    # Without zeroed variables, llvmpipe drops all that depends on one, and draws another picture than a browser.
    plain = {"MESA_SHADER_CACHE_DISABLE": "true", "LIBGL_ALWAYS_SOFTWARE": "true", "glsl_zero_init": "true"}
    if setup.threads:
        plain["LP_NUM_THREADS"] = str(setup.threads)
    found = {"system fragment": ("fragment", plain)}
    if setup.mesa:
        newer = {**plain, "LD_LIBRARY_PATH": str(setup.mesa / "lib"),
                 "__EGL_VENDOR_LIBRARY_FILENAMES": str(setup.mesa / "share/glvnd/egl_vendor.d/50_mesa.json")}
        found["newer fragment"] = ("fragment", newer)
        found["newer compute"] = ("compute", {**newer, "LP_NATIVE_VECTOR_WIDTH": "512"})
    return found


def time_llvmpipe(setup: Setup, shader: Shader) -> dict[str, float]:
    """The milliseconds a frame of each peer that can run the shader."""
    if shader.inputs():
        return {}
    times = {}
    with tempfile.NamedTemporaryFile("w", suffix=".glsl", errors="replace") as file:
        file.write(f"{PEER_INPUTS}{shader.code('common')}\n{shader.code('image')}\n")
        file.flush()
        for name, (stage, environment) in peers(setup).items():
            words = run([setup.glrun, stage, file.name, TIMED_WIDTH, TIMED_HEIGHT, TIMED_FRAMES], setup.seconds,
                        environment).get("output", "").split()
            if "llvmpipe" in words:
                times[name] = float(words[0])
    return times

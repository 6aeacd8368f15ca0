"""Plays a job of job.py on llvmpipe, saves its last frame, and prints the median milliseconds of all but the first.

    peer.py fragment|compute JOB OUT.png

It runs in a process of its own, whose environment chooses the driver.
"""
from __future__ import annotations

import base64
import json
import statistics
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from OpenGL import EGL, GL  # type: ignore
from OpenGL.GL.shaders import compileProgram, compileShader  # type: ignore
from PIL import Image

from shaders import Json

CUBE_SIDE = 1024
TARGETS = {"2D": GL.GL_TEXTURE_2D, "Cube": GL.GL_TEXTURE_CUBE_MAP, "3D": GL.GL_TEXTURE_3D}
FORMATS = {"image": "rgba8", "buffer": "rgba32f", "cubemap": "rgba16f"}
VERTEX = "#version 430\nvoid main() { gl_Position = vec4(gl_VertexID % 2 * 4 - 1, gl_VertexID / 2 * 4 - 1, 0, 1); }"
INPUTS = """#version 430
    #define HW_PERFORMANCE 1
    uniform vec3 iResolution, iChannelResolution[4]; uniform vec4 iMouse, iDate; uniform int iFrame, face_;
    uniform float iTime, iTimeDelta = .001, iFrameRate = 1000., iSampleRate = 44100., iChannelTime[4];
    void mainImage(out vec4 c, vec2 f); void mainCubemap(out vec4 c, vec2 f, vec3 o, vec3 d);"""
CUBE_CALL = """vec2 p = 2. * f / iResolution.xy - 1.;
    mainCubemap(c, f, vec3(0), normalize(vec3[](vec3(1, -p.y, -p.x), vec3(-1, -p.y, p.x), vec3(p.x, 1, p.y),
                                                vec3(p.x, -1, -p.y), vec3(p.x, -p.y, 1), -vec3(p, 1))[face_]));"""


@dataclass
class Texture:
    name: int
    format: int
    size: tuple[int, int, int]
    has_levels: bool = False


def open_context() -> None:
    display = EGL.eglGetDisplay(EGL.EGL_DEFAULT_DISPLAY)
    EGL.eglInitialize(display, None, None)
    EGL.eglBindAPI(EGL.EGL_OPENGL_API)
    version = (EGL.EGLint * 5)(EGL.EGL_CONTEXT_MAJOR_VERSION, 4, EGL.EGL_CONTEXT_MINOR_VERSION, 3, EGL.EGL_NONE)
    EGL.eglMakeCurrent(display, None, None, EGL.eglCreateContext(display, None, None, version))
    if b"llvmpipe" not in GL.glGetString(GL.GL_RENDERER):
        sys.exit("the driver is not llvmpipe")
    GL.glBindVertexArray(GL.glGenVertexArrays(1))
    GL.glBindFramebuffer(GL.GL_FRAMEBUFFER, GL.glGenFramebuffers(1))
    GL.glEnable(GL.GL_TEXTURE_CUBE_MAP_SEAMLESS)


def timed(work: Any, *arguments: object) -> float:
    """The seconds that the driver takes. Python's time between such calls does not count against it."""
    start = time.monotonic()
    work(*arguments)
    GL.glFinish()
    return time.monotonic() - start


def link(source: Json, compute: bool) -> int:
    shapes = {i["channel"]: i["shape"] for i in source["inputs"]}
    samplers = (f"layout(binding = {n}) uniform sampler{shapes.get(n, '2D')} iChannel{n};" for n in range(4))
    head = INPUTS + "".join(samplers)
    call = CUBE_CALL if source["type"] == "cubemap" else "mainImage(c, f);"
    if not compute:
        main = f"out vec4 out_; void main() {{ vec4 c = vec4(0); vec2 f = gl_FragCoord.xy; {call} out_ = c; }}"
        return int(compileProgram(compileShader(VERTEX, GL.GL_VERTEX_SHADER),
                                  compileShader(f"{head}{main}\n{source['code']}\n", GL.GL_FRAGMENT_SHADER)))
    main = f"""layout(local_size_x = 8, local_size_y = 8) in;
        layout({FORMATS[source["type"]]}) writeonly uniform image2D out_;
        void main() {{ vec4 c = vec4(0); vec2 f = vec2(gl_GlobalInvocationID) + .5; {call}
                       imageStore(out_, ivec2(f), c); }}"""
    return int(compileProgram(compileShader(f"{head}{main}\n{source['code']}\n", GL.GL_COMPUTE_SHADER)))


def allocate(shape: str, format: int, width: int, height: int, depth: int = 1) -> Texture:
    texture = Texture(GL.glGenTextures(1), format, (width, height, depth))
    GL.glBindTexture(TARGETS[shape], texture.name)
    store, size = (GL.glTexStorage3D, texture.size) if shape == "3D" else (GL.glTexStorage2D, (width, height))
    store(TARGETS[shape], max(width, height).bit_length(), format, *size)
    return texture


def upload(shape: str, texels: Json) -> Texture:
    format = GL.GL_R8 if texels["red"] else GL.GL_RGBA8
    texture = allocate(shape, format, texels["width"], texels["height"], texels["depth"])
    for face, layer in enumerate(texels["layers"]):
        data = (GL.GL_RED if texels["red"] else GL.GL_RGBA, GL.GL_UNSIGNED_BYTE, base64.b64decode(layer))
        if shape == "3D":
            GL.glTexSubImage3D(GL.GL_TEXTURE_3D, 0, 0, 0, 0, *texture.size, *data)
        else:
            GL.glTexSubImage2D(side_of(shape == "Cube", face), 0, 0, 0, *texture.size[:2], *data)
    return texture


def side_of(cube: bool, face: int) -> int:
    return int(GL.GL_TEXTURE_CUBE_MAP_POSITIVE_X + face if cube else GL.GL_TEXTURE_2D)


def bind(program: int, source: Json, texture: Texture) -> float:
    """Gives the seconds spent on mipmaps."""
    target = TARGETS[source["shape"]]
    mipmapped, filter = source["filter"] == "mipmap", GL.GL_NEAREST if source["filter"] == "nearest" else GL.GL_LINEAR
    GL.glActiveTexture(GL.GL_TEXTURE0 + source["channel"])
    GL.glBindTexture(target, texture.name)
    GL.glTexParameteri(target, GL.GL_TEXTURE_MAG_FILTER, filter)
    GL.glTexParameteri(target, GL.GL_TEXTURE_MIN_FILTER, GL.GL_LINEAR_MIPMAP_LINEAR if mipmapped else filter)
    for axis in (GL.GL_TEXTURE_WRAP_S, GL.GL_TEXTURE_WRAP_T, GL.GL_TEXTURE_WRAP_R):
        GL.glTexParameteri(target, axis, GL.GL_REPEAT if source["repeats"] else GL.GL_CLAMP_TO_EDGE)
    GL.glUniform3f(GL.glGetUniformLocation(program, f"iChannelResolution[{source['channel']}]"), *texture.size)
    if texture.has_levels or not mipmapped:
        return 0
    texture.has_levels = True
    return timed(GL.glGenerateMipmap, target)


def draw(program: int, cube: bool, compute: bool, target: Texture) -> float:
    width, height, _ = target.size
    GL.glUniform3f(GL.glGetUniformLocation(program, "iResolution"), width, height, 1)
    GL.glViewport(0, 0, width, height)
    target.has_levels = False
    seconds = 0.0
    for face in range(6 if cube else 1):
        GL.glUniform1i(GL.glGetUniformLocation(program, "face_"), face)
        GL.glFramebufferTexture2D(GL.GL_FRAMEBUFFER, GL.GL_COLOR_ATTACHMENT0, side_of(cube, face), target.name, 0)
        if compute:
            GL.glBindImageTexture(0, target.name, 0, False, face, GL.GL_WRITE_ONLY, target.format)
            seconds += timed(GL.glDispatchCompute, (width + 7) // 8, (height + 7) // 8, 1)
            GL.glMemoryBarrier(GL.GL_ALL_BARRIER_BITS)
        else:
            seconds += timed(GL.glDrawArrays, GL.GL_TRIANGLES, 0, 3)
    return seconds


def new_target(job: Json, kind: str) -> Texture:
    shape, size = ("Cube", (CUBE_SIDE, CUBE_SIDE)) if kind == "cubemap" else ("2D", (job["width"], job["height"]))
    texture = allocate(shape, getattr(GL, f"GL_{FORMATS[kind].upper()}"), *size)
    GL.glClearTexImage(texture.name, 0, GL.GL_RGBA, GL.GL_FLOAT, None)
    return texture


def play(job: Json, compute: bool) -> list[float]:
    """Gives the seconds of each frame."""
    programs = [link(each, compute) for each in job["passes"]]
    pictures = [[i.get("texels") and upload(i["shape"], i["texels"]) for i in each["inputs"]] for each in job["passes"]]
    targets = [[new_target(job, each["type"]) for _ in range(2)] for each in job["passes"]]
    seconds = [0.0] * (job["frame"] + 1)
    for frame in range(job["frame"] + 1):
        now = job["start"] + frame / job["fps"]
        for each, program, own, pair in zip(job["passes"], programs, pictures, targets):
            GL.glUseProgram(program)
            GL.glUniform1f(GL.glGetUniformLocation(program, "iTime"), now)
            GL.glUniform1i(GL.glGetUniformLocation(program, "iFrame"), frame)
            GL.glUniform4f(GL.glGetUniformLocation(program, "iDate"), 2000, 0, 1, now)
            for source, picture in zip(each["inputs"], own):
                if texture := targets[source["pass"]][0] if "pass" in source else picture:
                    seconds[frame] += bind(program, source, texture)
            seconds[frame] += draw(program, each["type"] == "cubemap", compute, pair[1])
            pair.reverse()
    return seconds


def main() -> None:
    stage, job_path, picture = sys.argv[1:]
    job = json.loads(Path(job_path).read_text())
    open_context()
    print(1e3 * statistics.median(play(job, stage == "compute")[1:]))
    pixels = GL.glReadPixels(0, 0, job["width"], job["height"], GL.GL_RGB, GL.GL_UNSIGNED_BYTE)
    Image.frombytes("RGB", (job["width"], job["height"]), pixels).transpose(Image.FLIP_TOP_BOTTOM).save(picture)


if __name__ == "__main__":
    main()

"""Seeded pictures under the names of the site's media, so that zeroset and the browser read the same texels."""
from __future__ import annotations

import struct
import zlib
from pathlib import Path, PurePosixPath

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from shaders import Json, Shader

VOLUME_SIDE = 32


def file_names(source: Json) -> list[str]:
    """The files of one input: none, one, or a cube map's six."""
    name = PurePosixPath(source["src"] or "")
    if source["ctype"] == "video":
        return [name.stem + ".png"]
    if source["ctype"] == "cubemap" and name.stem != "cubemap00":
        return [name.name] + [f"{name.stem}_{face}{name.suffix}" for face in range(1, 6)]
    return [name.name] if source["ctype"] in ("texture", "webcam", "volume") else []


def texels(name: str, kind: str) -> NDArray[np.uint8]:
    """RGBA rows from the top: white noise in a volume, and elsewhere blotches with some grain."""
    random = np.random.default_rng(zlib.crc32(name.encode()))
    if kind == "volume":
        return random.integers(0, 256, (VOLUME_SIDE ** 2, VOLUME_SIDE, 4), dtype=np.uint8)
    side = 64 if kind == "cubemap" else 256
    blotches = Image.fromarray(random.integers(0, 256, (8, 8, 4), dtype=np.uint8), "CMYK")
    smooth = np.asarray(blotches.resize((side, side), Image.BICUBIC))
    mixed: NDArray[np.uint8] = (0.8 * smooth + random.integers(0, 52, smooth.shape)).astype(np.uint8)
    return mixed


def write_folder(folder: Path, shaders: list[Shader]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for source in (i for shader in shaders for i in shader.inputs()):
        for name in (n for n in file_names(source) if not (folder / n).exists()):
            data = texels(name, source["ctype"])
            if source["ctype"] == "volume":
                header = struct.pack("<4s3IBBH", b"BIN\n", VOLUME_SIDE, VOLUME_SIDE, VOLUME_SIDE, 4, 0, 0)
                (folder / name).write_bytes(header + data.tobytes())
            else:
                Image.fromarray(data).save(folder / name, "PNG")

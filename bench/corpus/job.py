"""A shader as the players of reference.js and peer.py take it: its passes in order, and the texels that they read."""
from __future__ import annotations

import base64

import numpy as np

import media
from shaders import FPS, FRAME, HEIGHT, START_TIME, WIDTH, Json, Shader

RED_ONLY = ("0a405623", "0c7bf5fe", "85a6d686", "ad56fba9", "27012b4e")
SHAPES = {"cubemap": "Cube", "volume": "3D"}
PASS_ORDER = ["buffer", "cubemap", "image"]


def describe_texels(source: Json) -> Json | None:
    kind, names = source["ctype"], media.file_names(source)
    red = not names or names[0].startswith(RED_ONLY)
    if kind == "keyboard":
        layers = [np.zeros((3, 256, 4), np.uint8)]
    elif kind in ("music", "musicstream", "mic"):
        layers = [np.repeat(np.array([0, 128], np.uint8), 512 * 4).reshape((2, 512, 4))]
    elif names:
        layers = [media.texels(name, kind) for name in names]
        if source["sampler"]["vflip"] == "true" and kind != "volume":
            layers = [layer[::-1] for layer in layers[:2] + layers[3:1:-1] + layers[4:]]
    else:
        return None
    depth = media.VOLUME_SIDE if kind == "volume" else 1
    return {"width": layers[0].shape[1], "height": layers[0].shape[0] // depth, "depth": depth, "red": red,
            "layers": [base64.b64encode((x[..., 0] if red else x).tobytes()).decode() for x in layers]}


def describe_input(source: Json, outputs: list[object]) -> Json:
    described = {"channel": source["channel"], "shape": SHAPES.get(source["ctype"], "2D"),
                 "filter": "nearest" if source["ctype"] == "keyboard" else source["sampler"]["filter"],
                 "repeats": source["sampler"]["wrap"] == "repeat"}
    if source["ctype"] in ("buffer", "cubemap") and source["id"] in outputs:
        return {**described, "pass": outputs.index(source["id"])}
    return {**described, "texels": describe_texels(source)}


def describe_job(shader: Shader, prefix: str = "") -> Json:
    passes = sorted((p for p in shader.passes if p["type"] in PASS_ORDER),
                    key=lambda p: (PASS_ORDER.index(p["type"]), p.get("name", "")[-1:]))
    outputs = [p["outputs"][0]["id"] if p["outputs"] else None for p in passes[:-1]]
    return {"width": WIDTH, "height": HEIGHT, "start": START_TIME, "fps": FPS, "frame": FRAME,
            "passes": [{"type": p["type"], "code": f"{prefix}{shader.code('common')}\n{p['code']}",
                        "inputs": [describe_input(i, outputs) for i in p["inputs"]]} for p in passes]}

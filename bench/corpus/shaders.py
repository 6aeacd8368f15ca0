"""A folder of shaders, and the one picture that every runner makes of each."""
from __future__ import annotations

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

WIDTH, HEIGHT = 192, 108
START_TIME, FPS, FRAME = 2.5, 60, 3
KINDS = ("no channel", "pictures", "buffers")

Json = dict[str, Any]


@dataclass
class Shader:
    path: Path
    passes: list[Json]  # as in the API's export

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def kind(self) -> str:
        """One of KINDS: the most that it reads."""
        return KINDS[2 if any(p["type"] in ("buffer", "cubemap") for p in self.passes) else bool(self.inputs())]

    def code(self, kind: str) -> str:
        return "\n".join(p["code"] for p in self.passes if p["type"] == kind)

    def inputs(self) -> list[Json]:
        return [i for p in self.passes for i in p["inputs"]]


def read_passes(path: Path) -> list[Json]:
    text = path.read_text(encoding="utf-8-sig", errors="replace")
    if path.suffix != ".json":
        return [{"type": "image", "code": text, "inputs": [], "outputs": []}]
    export = json.loads(text)
    passes: list[Json] = [p for p in export.get("Shader", export).get("renderpass", []) if p["type"] != "sound"]
    for each in (i for p in passes for i in p["inputs"]):
        each.setdefault("ctype", each.get("type"))
        each.setdefault("src", each.get("filepath"))
    return passes


def read_folder(folder: Path) -> list[Shader]:
    """Leaves out the files in which the API reported an error in place of a shader."""
    paths = sorted(p for p in folder.iterdir() if p.suffix in (".json", ".glsl", ".frag"))
    return [shader for shader in (Shader(p, read_passes(p)) for p in paths) if shader.passes]


def save_record(folder: Path, shader: Shader, record: Json) -> None:
    (folder / f"{shader.name}.json").write_text(json.dumps(record))


def load_records(folder: Path) -> dict[str, Json]:
    return {p.stem: json.loads(p.read_text()) for p in sorted(folder.glob("*.json"))}

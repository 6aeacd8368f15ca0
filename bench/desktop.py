"""Runs the viewer on an X server of its own, and watches the screen's memory to see when its picture changes."""

import contextlib
import mmap
import os
import struct
import subprocess
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import measure

WIDTH, HEIGHT = 1280, 720
PATIENCE_S = 60
POLL_S = 0.003
MAGENTA = b"\xff\x00\xff"
PLAIN = b"void mainImage(out vec4 color, vec2 at) { color = vec4(1, 0, 1, 1); }\n"


class Screen:
    """Xvfb keeps it as an XWD file: a header, a colour map, and four bytes a pixel."""

    def __init__(self, path: Path) -> None:
        with open(path, "rb") as file:
            self.memory = mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ)
        header = struct.unpack_from(">25I", self.memory)
        self.start, self.stride = header[0] + 12 * header[19], header[12]

    def sample(self) -> list[bytes]:
        """Parts of rows that lie within the picture, clear of the error banner and the sliders."""
        rows = (self.start + y * self.stride for y in range(HEIGHT // 3, 3 * HEIGHT // 4, 16))
        return [self.memory[row + 4 * 100:row + 4 * 900] for row in rows]

    def wait_for_change(self, old: list[bytes]) -> list[bytes]:
        deadline = time.monotonic() + PATIENCE_S
        while (new := self.sample()) == old:
            if time.monotonic() > deadline:
                raise TimeoutError("the viewer's picture did not change")
            time.sleep(POLL_S)
        return new

    def wait_for_plain(self, blue_green_red: bytes) -> list[bytes]:
        seen = self.sample()
        while any(row[c::4].strip(blue_green_red[c:c + 1]) for row in seen for c in range(3)):
            seen = self.wait_for_change(seen)
        return seen

    def changes_a_second(self, seconds: float) -> float:
        """Watches one row, so that a frame that is half drawn does not count twice."""
        count, end, last = 0, time.monotonic() + seconds, b""
        while time.monotonic() < end:
            rows = self.sample()
            count += rows[len(rows) // 2] != last
            last = rows[len(rows) // 2]
            time.sleep(POLL_S)
        return (count - 1) / seconds


@dataclass
class Window:
    screen: Screen
    process: int

    def cpu_seconds(self) -> float:
        fields = Path(f"/proc/{self.process}/stat").read_text().split()
        return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")

    def wait_for_rest(self) -> None:
        last = -1.0
        while (now := self.cpu_seconds()) != last:
            last = now
            time.sleep(0.15)


@contextlib.contextmanager
def viewing(command: list[Any], scratch: Path) -> Iterator[Window]:
    """The window is drawn without OpenGL, which here would be software that competes with the renderer."""
    server = ["Xvfb", "-displayfd", 1, "-screen", 0, f"{WIDTH}x{HEIGHT}x24", "-nolisten", "tcp", "-fbdir", scratch]
    with measure.started(server, stdout=subprocess.PIPE) as xvfb:
        assert xvfb.stdout
        env = os.environ | {"DISPLAY": f":{int(xvfb.stdout.readline())}", "GDK_BACKEND": "x11", "GTK_A11Y": "none",
                            "GSK_RENDERER": "cairo", "DBUS_SESSION_BUS_ADDRESS": "disabled:",
                            "XDG_STATE_HOME": str(scratch / "state"), "XDG_CACHE_HOME": str(scratch / "cache")}
        with measure.started([*command, "--size", f"{WIDTH}x{HEIGHT}"], env=env) as viewer:
            yield Window(Screen(scratch / "Xvfb_screen0"), viewer.pid)


def save(path: Path, contents: bytes) -> None:
    path.with_suffix(".new").write_bytes(contents)
    path.with_suffix(".new").rename(path)


def save_to_picture(view: list[Any], scenes: list[Path], scratch: Path) -> Iterator[tuple[Path, float, float]]:
    """Gives each scene's seconds, by the clock and of CPU. Between them, the file is a plain colour."""
    path = scratch / "viewed.glsl"
    path.write_bytes(PLAIN)
    with viewing([*view, path, "--paused"], scratch) as window:
        for scene in scenes:
            plain = window.screen.wait_for_plain(MAGENTA)
            window.wait_for_rest()
            start, cpu = time.monotonic(), window.cpu_seconds()
            save(path, scene.read_bytes())
            window.screen.wait_for_change(plain)
            yield scene, time.monotonic() - start, window.cpu_seconds() - cpu
            save(path, PLAIN)

"""Renders shaders in headless Chromium, driven through a pipe, as the reference for zeroset's pictures."""
from __future__ import annotations

import base64
import json
import os
import select
import signal
import subprocess
import tempfile
from pathlib import Path

from PIL import Image

from job import describe_job
from shaders import HEIGHT, WIDTH, Json, Shader, save_record

FLAGS = ["--headless", "--no-sandbox", "--remote-debugging-pipe", "--disable-background-networking",
         "--disable-component-update", "--no-first-run", "--use-angle=swiftshader", "--enable-unsafe-swiftshader",
         "--disable-gpu-watchdog", "about:blank"]

# An error as small as real drivers make. It changes a picture only through a hash or chaos.
NUDGE = "#define sin(x) (sin(x) * .9999)\n#define cos(x) (cos(x) * .9999)\n"


class Browser:
    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self.profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self.process = subprocess.Popen(
            ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null', "sh", "chromium",
             f"--user-data-dir={self.profile.name}", *FLAGS],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, process_group=0)
        self.received = b""
        self.session: Json = {}
        page = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **page)
        self.evaluate(Path(__file__).with_name("reference.js").read_text() + "\n''")

    def close(self) -> None:
        os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        self.profile.cleanup()

    def receive(self) -> Json:
        assert self.process.stdout
        while b"\0" not in self.received:
            ready = select.select([self.process.stdout], [], [], self.seconds)[0]
            chunk = os.read(self.process.stdout.fileno(), 1 << 20) if ready else b""
            if not chunk:
                raise TimeoutError("the browser did not answer")
            self.received += chunk
        message, self.received = self.received.split(b"\0", 1)
        return dict(json.loads(message))

    def call(self, method: str, **params: object) -> Json:
        assert self.process.stdin
        self.process.stdin.write(json.dumps({"id": 1, "method": method, "params": params, **self.session}).encode())
        self.process.stdin.write(b"\0")
        self.process.stdin.flush()
        while "id" not in (answer := self.receive()):
            pass
        return dict(answer["result"])

    def evaluate(self, expression: str) -> str:
        answer = self.call("Runtime.evaluate", expression=expression)
        if "exceptionDetails" in answer:
            raise ValueError(answer["result"]["description"])
        return str(answer["result"]["value"])


def render_all(shaders: list[Shader], out: Path, seconds: float, prefix: str = "") -> None:
    """Leaves a picture and a record of each shader in `out`."""
    waiting = list(shaders)
    while waiting:
        browser = Browser(seconds)
        try:
            while waiting and render(browser, waiting.pop(0), out, prefix):
                pass
        finally:
            browser.close()


def render(browser: Browser, shader: Shader, out: Path, prefix: str) -> bool:
    """Returns whether the browser is fit for another."""
    try:
        pixels = base64.b64decode(browser.evaluate(f"play({json.dumps(describe_job(shader, prefix))})"))
    except ValueError as error:
        refused = "ERROR:" in str(error)
        save_record(out, shader, {"outcome": "refused" if refused else "failed", "message": str(error)[:400]})
        return refused
    except TimeoutError:
        save_record(out, shader, {"outcome": "timed out"})
        return False
    picture = Image.frombytes("RGBA", (WIDTH, HEIGHT), pixels).convert("RGB").transpose(Image.FLIP_TOP_BOTTOM)
    picture.save(out / f"{shader.name}.png")
    save_record(out, shader, {"outcome": "rendered"})
    return True

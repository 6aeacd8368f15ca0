"""Opens an exported page in headless Chromium, whose GPU is software, and times it by the page's own clock."""

import os
import re
import subprocess
import tempfile
from pathlib import Path

import measure

FLAGS = ("--headless --no-first-run --disable-background-networking --disable-component-update "
         "--enable-logging=stderr --enable-unsafe-webgpu --enable-features=Vulkan --use-vulkan=swiftshader "
         "--use-angle=swiftshader --use-webgpu-adapter=swiftshader --disable-gpu-watchdog").split()
if os.geteuid() == 0:
    FLAGS.append("--no-sandbox")  # it refuses to start as root otherwise
REPORTER = """<script>
let first;
new MutationObserver(() => {
  if (document.getElementById("message").hidden) first ??= performance.now();
  const { state } = document.body.dataset;
  if (state === "finished") console.log(`pictures ${first} ${performance.now() - first - SETTLE_MS} ms`);
  if (state === "failed") console.log("no picture");
}).observe(document.body, { attributes: true, subtree: true });
</script><style>#picture { width: 320px; height: 180px }</style>"""


def pictures_ms(page: Path, webgl: bool) -> list[float]:
    """The time to the first picture, and then that of the full one at 320x180."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        timed = Path(scratch, "page.html")
        timed.write_text(page.read_text() + REPORTER)
        address = f"{timed.as_uri()}#bare&paused{'&webgl' if webgl else ''}"
        command = ["chromium", *FLAGS, f"--user-data-dir={scratch}/profile", address]
        with measure.started(command, stderr=subprocess.PIPE) as chromium:
            for line in chromium.stderr or []:
                if found := re.search(rb"pictures ([\d.]+) (-?[\d.]+) ms", line):
                    return [float(found[1]), float(found[2])]
                if b"no picture" in line:
                    break
    raise RuntimeError(f"{page} drew no picture")

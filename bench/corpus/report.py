"""Sums up the records and pictures that the other steps left."""
from __future__ import annotations

import statistics
from collections import Counter
from pathlib import Path

import numpy as np
from PIL import Image

from shaders import KINDS, Json, load_records

DEVICES = ("cpu", "gpu")
CLOSE_LEVELS, CLOSE_SHARE = 8, 0.95


def agree(one: Path, other: Path) -> bool:
    """Whether nearly all pixels are within a few levels in every channel."""
    a, b = (np.asarray(Image.open(path).convert("RGB"), dtype=int) for path in (one, other))
    return bool((np.abs(a - b).max(axis=2) <= CLOSE_LEVELS).mean() >= CLOSE_SHARE)


def blank(picture: Path) -> bool:
    return Image.open(picture).getcolors(1) is not None


def rendered(records: dict[str, Json]) -> set[str]:
    return {name for name, record in records.items() if record["outcome"] == "rendered"}


def differing(out: Path, runner: str) -> set[str]:
    """The shaders whose picture from `runner` is unlike the browser's."""
    both = rendered(load_records(out / "browser")) & rendered(load_records(out / runner))
    return {name for name in both if not agree(out / "browser" / f"{name}.png", out / runner / f"{name}.png")}


def share(part: int, whole: int) -> str:
    return f"{part} of {whole} ({100 * part / max(whole, 1):.1f}%)"


def report_pictures(out: Path, device: str) -> None:
    records, browser = load_records(out / device), load_records(out / "browser")
    if not records:
        return
    print(f"{device}: {dict(Counter(r['outcome'] for r in records.values()))}")
    refused = {name for name, record in browser.items() if record["outcome"] == "refused"}
    for name in sorted(set(records) - rendered(records)):
        if name not in refused or records[name]["outcome"] != "refused":
            print(f"  {name} {records[name]['outcome']}: {' '.join(records[name].get('message', '').split())[:200]}")
    if not browser:
        return
    accepted = set(browser) & set(records) - refused
    print(f"  rendered, of those that the browser accepts: {share(len(accepted & rendered(records)), len(accepted))}")
    compared, unlike = rendered(browser) & rendered(records), differing(out, device)
    fragile = unlike & differing(out, "nudged")
    print(f"  set aside, since the browser's own picture changes when its sine is nudged: {len(fragile)}")
    print(f"  agree with the browser: {share(len(compared - unlike), len(compared - fragile))}")
    seconded = {name for name in (unlike - fragile) & rendered(load_records(out / "llvmpipe"))
                if agree(out / "llvmpipe" / f"{name}.png", out / device / f"{name}.png")}
    print(f"  of the rest, {len(seconded)} agree with llvmpipe: {' '.join(sorted(seconded))}")
    print(f"  differ: {' '.join(sorted(unlike - fragile - seconded))}")


def extremes(values: dict[str, float], largest: bool) -> str:
    return ", ".join(f"{n} {values[n]:.2f}" for n in sorted(values, key=values.__getitem__, reverse=largest)[:8])


def report_times(out: Path, device: str) -> None:
    ours = load_records(out / f"time-{device}")
    seconds = {name: ours[name]["compile_ms"] / 1000 for name in rendered(ours)}
    if len(seconds) < 2:
        return
    cuts = statistics.quantiles(seconds.values(), n=20, method="inclusive")
    print(f"{device} compile time of {share(len(seconds), len(ours))}: median {cuts[9]:.2f} s, "
          f"95th percentile {cuts[18]:.2f} s\n  slowest: {extremes(seconds, largest=True)}")
    for kind in KINDS:
        ratios = {name: min(ours[name]["peers"].values()) / ours[name]["frame_ms"]
                  for name in rendered(ours) if ours[name].get("peers") and ours[name]["kind"] == kind}
        if ratios:
            print(f"cpu speed over the fastest llvmpipe, geometric mean of {len(ratios)} with {kind}: "
                  f"{statistics.geometric_mean(ratios.values()):.2f}x\n  lowest: {extremes(ratios, largest=False)}")


def report(out: Path) -> None:
    if (out / "browser").exists():
        print(f"browser: {dict(Counter(r['outcome'] for r in load_records(out / 'browser').values()))}")
    for device in DEVICES:
        report_pictures(out, device)
    for device in DEVICES:
        report_times(out, device)

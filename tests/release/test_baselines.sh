#!/bin/bash
# The release program draws each baseline shader as OpenGL does, on both devices.
set -euo pipefail
export PYTHONDONTWRITEBYTECODE=1
for device in cpu gpu; do
    "$SOURCE_DIR/bench/compare" --zeroset "$ZEROSET" --device "$device" --size 160x92 --runs 1 --form shader --no-memory |
        tee "$device.txt"
    test "$(grep -c 'agree, ok' "$device.txt")" = 8
done

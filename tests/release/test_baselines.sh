#!/bin/bash
# The release program draws each baseline shader as OpenGL does, on both devices.
set -euo pipefail
export PYTHONDONTWRITEBYTECODE=1

# agree DEVICE SHADER...
agree() {
    "$SOURCE_DIR/bench/compare" --zeroset "$ZEROSET" --size 160x92 --runs 1 --form shader --no-memory --device "$@" |
        tee table.txt
    test "$(grep -c 'agree, ok' table.txt)" = $(($# - 1))
}

shaders=(army barth csg mandelbulb menger towers tunnel)
agree cpu "${shaders[@]}" blobs
agree gpu "${shaders[@]}" # blobs needs more loop trips than Debian's software driver allows

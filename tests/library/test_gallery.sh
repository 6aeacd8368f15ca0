#!/bin/bash
# Every scene of the gallery, copied out as a user would, renders to a picture that has something in it.
set -euo pipefail
gallery=$(realpath "$(dirname "$0")/../../gallery")
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"

# The mean step in green from each pixel to the next in its row, out of 255. A bare sky or fog gives less than 1.
detail() {
    od -An -v -tu1 -w96 | awk '{ for (i = 5; i <= NF; i += 3) sum += sqrt(($i - $(i - 3)) ^ 2) }
                               END { print int(sum / (31 * NR)) }'
}

for file in "$gallery"/*.glsl; do
    name=$(basename "$file" .glsl)
    name=${name#*-}
    "$ZEROSET" new "$name" >/dev/null
    found=$("$ZEROSET" render "$name.glsl" --device cpu --size 32x18 --samples 1 -o - | detail)
    if ((found < 2)); then
        echo "$name is blank" >&2
        exit 1
    fi
done

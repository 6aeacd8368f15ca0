#!/bin/bash
# Renders a film as JOBS shares of its frames with GNU parallel, and joins them.
#
#   parallel.sh JOBS FRAMES OUT SCENE [RENDER OPTIONS...]
#   parallel.sh 4 300 film.mp4 ring.glsl --size 1920x1080 --device cpu
#
# For several machines that share this folder: PARALLEL='--sshlogin 1/one,1/two --workdir .' parallel.sh ...
# After an interruption, the same command renders only the frames that are missing.
set -euo pipefail
jobs=$1 last=$(($2 - 1)) out=$3
shift 3

# Share k takes every JOBS-th frame from k, so the shares cost the same even if the film's scenes do not. The words
# arrive as arguments of their own, which parallel quotes, and searches for no {} of its own.
mkdir -p "$out.frames"
for ((k = 0; k < jobs && k <= last; k++)); do
    printf '%s\0' "$@" --frames "$k:$last:$jobs" --resume -o "$out.frames/%06d.png"
done | parallel --null --max-args $(($# + 5)) zeroset render

zeroset join "$out.frames" --frames "0:$last" -o "$out"

#!/bin/bash
# A C project takes zeroset from a git URL with FetchContent, and uses it from several threads. So that the library is
# compiled only once for both, this is the build with ThreadSanitizer.
set -euo pipefail
git init -q -b main origin
cp -r "$SOURCE_DIR"/{CMakeLists.txt,cmake,include,src,glsl} origin
git -C origin add .
git -C origin -c user.name=test -c user.email= -c commit.gpgsign=false commit -qm "The library"
cmake -S "$SOURCE_DIR/tests/release/consumer" -B build -G Ninja "-DZEROSET_URL=file://$PWD/origin" \
    "-DCMAKE_C_FLAGS=-fsanitize=thread -g1"
cmake --build build
nm -D build/_deps/zeroset-build/libzeroset.so | grep -c __tsan_write
TSAN_OPTIONS=halt_on_error=1 build/threads

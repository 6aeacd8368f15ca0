#!/bin/bash
# The .deb and the archive work wherever they are unpacked: the program, its manual, and the libraries.
set -euxo pipefail
cpack --config "$RELEASE_DIR/CPackConfig.cmake" -B packages -D CPACK_DEBIAN_COMPRESSION_TYPE=none
for package in packages/zeroset{,-view}_*.deb; do dpkg-deb --extract "$package" deb; done
mkdir archive work
tar -xf packages/zeroset-*.tar.gz -C archive --strip-components 1
cd work

for prefix in "$OLDPWD/deb/usr" "$OLDPWD/archive"; do
    rm -f sphere.*
    "$prefix/bin/zeroset" new sphere
    "$prefix/bin/zeroset" render sphere.glsl --size 64x36
    test "$(identify -format %k sphere.png)" -gt 100
    (env -u DISPLAY -u WAYLAND_DISPLAY "$prefix/bin/zeroset" view sphere.glsl 2>&1 || true) | grep "no display"
    MANPATH=$prefix/share/man man zeroset | grep -c -- --turntable
    test -s "$prefix/share/bash-completion/completions/zeroset"
done

# The .deb depends on the package of each library that it loads, and the archive carries all but the commonest.
depends=$(dpkg-deb --field ../packages/zeroset_*.deb Depends)
for library in $(objdump -p ../deb/usr/bin/zeroset | awk '$1 == "NEEDED" { print $2 }'); do
    grep -qwF "$(dpkg-query --search "*/$library" | cut -d: -f1)" <<<"$depends"
done
[[ $depends != *gtk* && $(dpkg-deb --field ../packages/zeroset-view_*.deb Depends) == *libgtk-4* ]]
test ! -e ../deb/usr/lib/zeroset
test -z "$(ldd ../archive/bin/zeroset | grep -vE '/archive/|linux-vdso|ld-linux|lib(c|m|gcc_s|stdc\+\+|z|png16)\.so')"

lib=$(realpath ../archive/lib)
exported=$(nm -D --defined-only "$lib/libzeroset.so" && nm -g --defined-only "$lib/libzeroset.a")
test "$(grep -c ' zs_render$' <<<"$exported")" = 2
test -z "$(awk 'NF == 3 && $3 !~ /^zs_/' <<<"$exported")"

# The installed examples. A ball of radius 5 drilled to a height of 8 has the volume of a ball of diameter 8.
examples=$lib/../share/doc/zeroset/examples
bead=$'distance 2.00, slope in x 1.00, hit at height 3.00\nvolume 268'
read -ra flags < <(PKG_CONFIG_PATH=$lib/pkgconfig pkg-config --cflags --libs zeroset)
gcc "$examples/c/render.c" "${flags[@]}" -o render
echo 'uniform float r = 0.5; float scene(vec3 p) { return length(p) - r; }' >ball.glsl
test "$(LD_LIBRARY_PATH=$lib ./render ball.glsl a.ppm)" = "r = 0.5"
../archive/bin/zeroset render ball.glsl --set r=1 --size 320x180
compare -metric AE -fuzz 1% a.ppm ball.png null: # the PNG is dithered
g++ -Wall -Wextra -Werror -fsyntax-only -x c++ "${flags[0]}" - <<<'#include <zeroset.h>'

cmake -S "$SOURCE_DIR/tests/release/consumer" -B build -G Ninja "-DCMAKE_PREFIX_PATH=$lib/.." "-DEXAMPLES=$examples"
cmake --build build
test "$(build/with_zeroset a.stl)" = "$bead"
test "$(build/with_static b.stl)" = "$bead"
cmp a.stl b.stl

# The ring's volume is 1.24, give or take 0.01 by chance. Python's copies of the structs are as large as C's.
"$examples/python/distances.py" "$lib/libzeroset.so" | grep -x "volume 1.2[2-7]"
sizes=$(PYTHONPATH=$examples/python python3 -Bc 'from distances import *
for name, copy in [("error", Error), ("scene_params", SceneParams), ("device_params", DeviceParams)]:
    print(f"static_assert(sizeof(zs_{name}) == {ctypes.sizeof(copy)});")')
g++ -fsyntax-only -x c++ "${flags[0]}" -include zeroset.h - <<<"$sizes"

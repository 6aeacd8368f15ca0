#!/bin/bash
# A Shadertoy shader in the window, on the GPU: a broken start, the mouse, the keyboard and the time.
# shellcheck disable=SC2016 # the conditions are awk's
set -euo pipefail
# shellcheck source=tests/viewer/desktop.bash
source "$SOURCE_DIR/tests/viewer/desktop.bash"

echo 'void mainImage(out vec4 c, in vec2 p) { c = oops; }' >toy.glsl
open_viewer toy.glsl --device gpu --channel0 @keyboard --paused
eventually shows 620 56 '2...1.'

# Red left of the mouse while it is down, green while A is down, and blue after 10 seconds.
cat >toy.glsl <<'END'
void mainImage(out vec4 c, in vec2 p) {
    c = vec4(iMouse.z > 0.0 && p.x < iMouse.x, texelFetch(iChannel0, ivec2(65, 0), 0).x, iTime > 10.0, 1);
}
END
eventually shows 620 56 000000

xdotool mousemove 300 200 mousedown 1
eventually shows 250 100 ff0000
shows 350 100 000000
xdotool mouseup 1 keydown a
eventually shows 250 100 00ff00
xdotool keyup a
eventually copied 'time == 0 && /--mouse (29[0-9]|300),/'

drag 200 376 380 376
eventually shows 250 100 0000ff
xdotool key ctrl+Home
eventually shows 250 100 000000
xdotool key ctrl+p
eventually copied 'time > 0.2'
xdotool key ctrl+p
eventually idle
close_viewer

status=0
env -u DISPLAY "$zeroset" view toy.glsl 2>message || status=$?
test "$status" = 1
grep -q 'no display' message

#!/bin/bash
# A distance field in the window: the camera, a slider, reloading, and what is kept.
# shellcheck disable=SC2016 # the conditions are awk's
set -euo pipefail
# shellcheck source=tests/viewer/desktop.bash
source "$SOURCE_DIR/tests/viewer/desktop.bash"

# scene RADIUS EYE_Z: saves as editors do, by renaming. The ball has the colour of tint.glsl, and the sky is black.
scene() {
    cat >new <<END
#include <zeroset.glsl>
#include "parts/tint.glsl"
uniform float radius = $1; // slider[0, 2]
float scene(vec3 p) { return length(p) - radius; }
void onFrame(inout World w) { w.camera = lookAt(vec3(0, 0, $2), vec3(0), 45.0); }
vec3 onHit(Hit hit, vec3 color) { return TINT; }
END
    mv new ball.glsl
}
tint() { echo "#define TINT $1" >parts/tint.glsl; }
middle=(180 200) aside=(70 200) banner=(340 56)
options=(ball.glsl --device cpu --tonemap none --background black)

mkdir parts
tint 'vec3(1, 0, 0)'
scene 1.0 5
open_viewer "${options[@]}"
eventually shows "${middle[@]}" ff0000
shows "${aside[@]}" 000000
eventually copied 'near(eye[3], 5) && near(eye[1], 0) && !/--set/'

echo "Dragging right turns the eye to the left, at the same distance. Scrolling zooms, and D flies sideways."
drag 150 200 250 200
eventually copied 'eye[1] < -2 && near(eye[2], 0) && near(reach, 5) && near(target[1], 0)'
xdotool click 5
eventually copied 'reach > 5.5'
xdotool keydown d
eventually copied 'target[1] > 0.01 && target[3] > 0.01 && near(target[2], 0)'
xdotool keyup d key ctrl+r
eventually copied 'near(eye[3], 5) && near(target[1], 0)'
drag 150 200 150 230 3
eventually copied 'target[2] > 0.2 && near(eye[2], target[2])'

echo "The slider changes the picture."
drag 445 96 630 96
eventually copied '/--set radius=2$/'
eventually shows "${aside[@]}" ff0000

echo "A broken include shows its error over the last good scene. A good one replaces it, and the tweaks stay."
tint 'vec3(1, 0, oops)'
eventually shows "${banner[@]}" '[23]...1.'
shows "${middle[@]}" ff0000
tint 'vec3(0, 1, 0)'
eventually shows "${aside[@]}" 00ff00
shows "${banner[@]}" 000000
eventually copied '/--set radius=2$/ && target[2] > 0.2'

echo "The copied options render the picture that is saved. A finished picture uses no CPU."
read -ra copied_options <flags || true
"$zeroset" render "${options[@]}" "${copied_options[@]}" -o rendered.png
xdotool key ctrl+s
eventually test -e ball-1.png
test "$(compare -metric AE -fuzz 5% ball-1.png rendered.png null: 2>&1)" -le 8
eventually idle

echo "Tweaks outlast the window, but not an edit of the same value."
close_viewer
open_viewer "${options[@]}"
eventually shows "${aside[@]}" 00ff00
eventually copied '/--set radius=2$/ && target[2] > 0.2'
scene 0.5 5
eventually copied '!/--set/ && target[2] > 0.2'
scene 0.5 7
eventually copied 'near(eye[3], 7) && near(target[2], 0)'

echo "The menu switches to normals, where the middle of the ball faces +z."
xdotool mousemove 50 26 click 1
eventually xdotool search --onlyvisible --class zeroset getwindowname %2 2>/dev/null
xdotool mousemove 50 140 sleep 0.2 click 1
eventually shows "${middle[@]}" '[678].[678].f.'
close_viewer

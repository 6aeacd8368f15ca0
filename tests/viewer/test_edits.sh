#!/bin/bash
# The window outlives bad edits and lost files, and its picker and fields outlive reloads.
# shellcheck disable=SC2016 # the conditions are awk's
set -euo pipefail
# shellcheck source=tests/viewer/desktop.bash
source "$SOURCE_DIR/tests/viewer/desktop.bash"

shader() { echo "void mainImage(out vec4 c, in vec2 p) { c = vec4($1, 1); }"; }
middle=(100 200) banner=(340 56)

mkdir work
shader '1, 0, 0' >work/toy.glsl
open_viewer work/toy.glsl --device cpu
eventually shows "${middle[@]}" ff0000

echo "The scene's folder is replaced."
mv work old
eventually shows "${banner[@]}" '[23]...1.'
mkdir work
shader '0, 1, 0' >work/toy.glsl
eventually shows "${banner[@]}" 00ff00

echo "A missing include turns up in a new folder."
echo '#include "../parts/new.glsl"' >work/toy.glsl
eventually shows "${banner[@]}" '[23]...1.'
mkdir parts
shader '0, 0, 1' >parts/new.glsl
eventually shows "${banner[@]}" 0000ff

echo "An endless loop is an error like any other."
echo 'void mainImage(out vec4 c, in vec2 p) { while (c.x < 2.0) c.x = sin(c.x + p.x); }' >work/toy.glsl
eventually shows "${banner[@]}" '[23]...1.'

echo "A load that never ends does not hold up the next save."
mkfifo work/pipe
echo '#include "pipe"' >work/toy.glsl
exec 4>work/pipe # this waits for the viewer to open it
parameters='uniform vec3 light = vec3(4, 0, 0); // color
uniform float gain = 1.0;'
{ echo "$parameters" && shader 'light / 4.0'; } >work/toy.glsl
eventually shows "${middle[@]}" ff0000

echo "A number may be typed beyond its slider."
xdotool mousemove 560 142 click 1 sleep 0.1 key ctrl+a 5 0 Return mousemove "${middle[@]}" click 1
eventually copied '/--set gain=50$/'

echo "The picker keeps a light's brightness, shows at once, and stays open through a reload."
xdotool mousemove 600 80 click 1
eventually xdotool search --onlyvisible --class zeroset getwindowname %2 2>/dev/null
{ echo "$parameters" && shader 'light.rbg / 4.0 + vec3(0, 1, 0)'; } >work/toy.glsl
eventually shows "${middle[@]}" ffff00
xdotool key ctrl+a l i m e Return
eventually shows "${middle[@]}" 00ffff
xdotool key Escape
eventually copied '/--set light=0,4,0 --set gain=50$/'
close_viewer

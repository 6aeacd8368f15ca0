#!/bin/bash
# Drives the real window on an X server of its own. The window is 640x400 at the top left, with no window manager.

export XDG_STATE_HOME=$PWD/state GSK_RENDERER=cairo GDK_BACKEND=x11 GTK_A11Y=none GIO_USE_VFS=local \
    GSETTINGS_BACKEND=memory DBUS_SESSION_BUS_ADDRESS=disabled: G_DEBUG=fatal-criticals
zeroset=${BINARY_DIR:-$RELEASE_DIR}/zeroset
viewer=

# eventually COMMAND...: waits until it succeeds.
eventually() {
    local deadline=$((SECONDS + 180))
    until "$@"; do
        if ((SECONDS > deadline)); then
            echo "line ${BASH_LINENO[*]}: never came true: $*" >&2
            return 1
        fi
        [[ -z $viewer ]] || kill -0 "$viewer"
        sleep 0.1
    done
}

Xvfb -displayfd 3 -screen 0 800x600x24 -nolisten tcp -noreset 3>display &
server=$!
trap 'kill $viewer $server; wait' EXIT
eventually test -s display
DISPLAY=:$(<display)
export DISPLAY

focus() { xdotool search --onlyvisible --class zeroset windowfocus 2>/dev/null; }

open_viewer() {
    "$zeroset" view --size 640x400 "$@" &
    viewer=$!
    eventually focus
}

close_viewer() {
    xdotool key ctrl+q
    wait "$viewer"
    viewer=
}

# pixel X Y: prints the screen's colour there as RRGGBB.
pixel() { import -silent -window root -crop "1x1+$1+$2" -depth 8 rgb:- | od -An -tx1 | tr -d ' '; }
shows() { [[ $(pixel "$1" "$2") =~ ^$3$ ]]; }

# drag X Y TO_X TO_Y [BUTTON]
drag() {
    xdotool mousemove "$1" "$2" mousedown "${5:-1}" sleep 0.1 mousemove $((($1 + $3) / 2)) $((($2 + $4) / 2)) sleep 0.1 \
        mousemove "$3" "$4" sleep 0.1 mouseup "${5:-1}"
}

# copied CONDITION: copies the options into the file "flags", and tests an awk condition on them. It may use eye[1..3],
# target[1..3], reach (between the two), time, and $0.
copied() {
    xdotool key ctrl+c sleep 0.05
    timeout 10 xclip -out -selection clipboard >flags 2>/dev/null || return
    awk 'function near(a, b) { return (a - b) ^ 2 < 1e-4 }
         { for (i = 1; i < NF; i++) value[$i] = $(i + 1)
           split(value["--eye"], eye, ","); split(value["--target"], target, ","); time = value["--time"]
           for (i = 1; i <= 3; i++) reach += (eye[i] - target[i]) ^ 2
           reach = sqrt(reach); ok = '"$1"' }
         END { exit !ok }' flags
}

# The viewer's threads get no time at all for half a second.
idle() {
    local before
    before=$(cut -d' ' -f14,15 "/proc/$viewer/stat")
    sleep 0.5
    [[ $(cut -d' ' -f14,15 "/proc/$viewer/stat") == "$before" ]]
}

# Sourced by scripts that drive the real program: a screen of their own, and hands to use on it.
# Positions are pixels in the window.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
source "$root/scripts/needs.sh"
need_cargo
need_packages "${BUILD_PACKAGES[@]}" "${WINDOW_PACKAGES[@]}" "${TEST_PACKAGES[@]}"

# NIGHTJAR names a program that is built already. PACE stretches every wait, for a busy machine.
if [[ -z ${NIGHTJAR:-} ]]; then
    (cd "$root" && cargo build --workspace --locked --bins)
    NIGHTJAR=${CARGO_TARGET_DIR:-$root/target}/debug/nightjar
fi
NIGHTJAR=$(realpath "$NIGHTJAR")

pause() { sleep "$(awk "BEGIN { print $1 * ${PACE:-1} }")"; }
# open ARGUMENTS: starts nightjar. The functions below act on the window opened last.
open() {
    "$NIGHTJAR" "$@" 2>>"$scratch/log" &
    window=$(timeout 120 xdotool search --sync --onlyvisible --limit 1 --pid $!)
    xdotool windowactivate --sync "$window"
    pause 3
}
close() { kill "$(xdotool getwindowpid "$window")" && pause 1; }
point() { xdotool mousemove --window "$window" "$1" "$2" && pause 0.3; }
# glide X Y TO_X TO_Y SECONDS: moves the pointer as a hand does, slowest at the ends.
glide() {
    xdotool $(awk -v window="$window" "BEGIN {
        steps = int($5 * 40)
        for (step = 1; step <= steps; step++) {
            share = (1 - cos(3.14159 * step / steps)) / 2
            x = $1 + ($3 - $1) * share
            y = $2 + ($4 - $2) * share
            printf \"mousemove --window %s %d %d sleep 0.025 \", window, x, y
        }
    }")
}
# click X Y [BUTTON]
click() { point "$1" "$2" && xdotool click "${3:-1}" && pause 0.4; }
# grab X Y TO_X TO_Y: drags, and holds on until `release`.
grab() { point "$1" "$2" && xdotool mousedown 1 && pause 0.3 && point $((($1 + $3) / 2)) $((($2 + $4) / 2)) && point "$3" "$4"; }
release() { xdotool mouseup 1 && pause 0.4; }
drag() { grab "$@" && release; }
press() { for key; do xdotool key "$key" && pause 0.4; done; }
# hold KEY SECONDS
hold() { xdotool keydown "$1" && sleep "$2" && xdotool keyup "$1"; }
write() { xdotool type -- "$1" && pause 0.4; }
# fresh_project NAME: moves into a new copy of the project, with no settings.
fresh_project() {
    export XDG_CONFIG_HOME=$scratch/$1/home XDG_DATA_HOME=$scratch/$1/home
    mkdir -p "$scratch/$1/my-games"
    cd "$scratch/$1/my-games"
    cp -r "$root/assets" .
}

scratch=$(mktemp -d)
end_children() { kill $(jobs -p) 2>/dev/null || true; }
trap 'end_children; rm -rf "$scratch"' EXIT
Xvfb -displayfd 3 -nolisten tcp -noreset -screen 0 2600x1600x24 3>"$scratch/display" 2>/dev/null &
until [[ -s $scratch/display ]]; do sleep 0.1; done
export DISPLAY=:$(<"$scratch/display") WINIT_X11_SCALE_FACTOR=1
unset WAYLAND_DISPLAY
openbox &>/dev/null &
until xdotool get_num_desktops &>/dev/null; do sleep 0.1; done

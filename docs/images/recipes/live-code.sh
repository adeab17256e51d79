# A new 3D game on the checkout's last commit, in the build folder of scripts/live-code.
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$root/target}/live-code
"$NIGHTJAR" new ../orchard --game orchard --3d --engine "file://$root" >/dev/null
cd ../orchard
cargo build --quiet
NIGHTJAR=cargo

open run -- edit --seed 3
click 118 705
press F5
xdotool keydown d sleep 0.2 key --delay 150 space sleep 1.6 keyup d

sed -i 's/\(jump_m_per_s: tuning.jump_m_per_s as f32\)/\1 * boost/' src/rules.rs
pause 6

picture live-code-error.jpg

sed -i 's/\* boost/* 1.5/' src/rules.rs
until grep -q "the new code is running" "$scratch/log"; do sleep 0.1; done
window=$(xdotool search --sync --onlyvisible --limit 1 --pid $!)
pause 3
picture live-code.jpg
close

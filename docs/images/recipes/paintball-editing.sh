fold_bottom_panel() { click 120 572; }
# The editor as it first starts, with no unsaved work to offer.
open_afresh() { rm -r "$XDG_DATA_HOME" && open edit paintball "$@" && fold_bottom_panel; }
# wheel X Y BUTTON TIMES: 4 zooms in, and 5 out.
wheel() { point "$1" "$2" && xdotool click --repeat "$4" --delay 250 "$3" && pause 1; }
viewport=(-crop 734x627+216+40)

open edit paintball --seed 1
click 560 235
fold_bottom_panel
press f
wheel 560 200 5 3
pause 2
picture paintball-editor.jpg
close

open edit paintball --map keep
click 261 705
pause 30
picture paintball-balance.jpg
close

# The only spawn is on open ground, facing the moon.
sed -i '/{ at_m = /d; s/^spawns = \[/& { at_m = [14.5, 2.0] },/' assets/paintball/maps/clearing.toml
sed -i 's/^players = 3/players = 1/' assets/paintball/rules.toml
open_afresh --seed 1
press F5 Escape
click 157 414
press b
point 583 330
xdotool mousedown 1 sleep 2.5 mouseup 1
press F6
point 583 300
pause 2
picture paintball-sculpt.jpg "${viewport[@]}"
press F6 p
click 583 300
press F2
xdotool mousemove_relative -- 0 -80
pause 1
picture paintball-hill.jpg "${viewport[@]}"
close

open_afresh --map keep
press m f c x
pause 2
picture paintball-overlays.jpg "${viewport[@]}"
close

convert -size 257x257 -seed 7 plasma:fractal -blur 0x4 -colorspace Gray -auto-level -depth 8 hills.png
open_afresh
press ctrl+n
write woods
press Return g
click 82 378
drag 420 330 560 250
drag 700 300 740 400
wheel 583 300 4 1
point 560 400
pause 2
picture paintball-scatter.jpg
press b
click 58 440
click 450 256
click 865 556
pause 2
picture paintball-import.png -crop 560x380+360+170
close

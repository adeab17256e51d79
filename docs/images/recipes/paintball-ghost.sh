# The only spawn is on open ground, where one player runs, jumps and fires.
sed -i '/{ at_m = /d; s/^spawns = \[/& { at_m = [14.5, 2.0] },/' assets/paintball/maps/clearing.toml
sed -i 's/^players = 3/players = 1/' assets/paintball/rules.toml
open edit paintball --seed 1
press F5
xdotool mousemove_relative -- 0 -20
xdotool keydown w sleep 0.2 key --delay 150 space click 1 sleep 1.5 keyup w
press F6 F2
click 20 601
click 157 414
click 1050 57
drag 905 83 1185 13
grab 1156 219 1096 219
pause 2
picture paintball-ghost.jpg
release

# The only spawn is on the hill, facing the stack of kegs.
sed -i '/^    { at_m = /d; s/^spawns = \[/& { at_m = [21.5, -16.0], yaw_deg = 159.0 },/' assets/paintball/maps/clearing.toml
sed -i 's/^players = 3/players = 1/' assets/paintball/rules.toml
open edit paintball --seed 1
press F5
pause 1
xdotool mousemove_relative -- 10 38
pause 0.5
xdotool click 1
pause 4
press F6 F2
click 157 414
drag 400 655 140 655
click 565 250
press f
drag 905 83 725 53
drag 130 414 104 414
pause 3
picture paintball-kegs.jpg

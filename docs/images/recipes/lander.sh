shot lander.png lander --map hills
shot lander-cave.png lander --map 19 --seed 2

# The pilots' table, beside a hilly stage.
open edit lander --map 12 --seed 1
click 248 572
pause 20
picture lander-editor.png
close

# A head dropped from just too high, so that the flight needs no keys and is always the same.
sed -i 's/^start_px = \[1150, 300\]/start_px = [1256, 1160]/; s/x_px = 1270/&, pinned = true/' assets/lander/stages/12.toml
sed -i 's/^crash_ticks = .*/crash_ticks = 3600/; s/^ready_ticks = .*/ready_ticks = 0/' assets/lander/rules.toml
open edit lander --map 12 --seed 1
click 120 500
click 1050 57
press F5
pause 4
press F6 F2
drag 400 635 29 635
point 660 480
xdotool click --repeat 3 --delay 300 4
grab 1170 115 1080 115
pause 1
picture lander-ghost.png
release
close

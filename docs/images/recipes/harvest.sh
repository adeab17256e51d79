NIGHTJAR=$(dirname "$NIGHTJAR")/harvest
rm -r assets && cp -r "$root/examples/harvest/assets" .

open edit --seed 3
point 600 290
xdotool click --repeat 4 --delay 400 4
pause 1
click 690 240
click 188 572
pause 3
picture harvest-editor.jpg
close

open edit --seed 3
click 120 572
click 1034 57
press F5
xdotool keydown d sleep 0.5 key space sleep 1.5 keyup d
press Escape F6
click 20 601
picture harvest-ghost.jpg
close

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

# A running jump from the first start, and then the same under less gravity.
press Escape
click 120 500
click 1034 57
press F5
xdotool keydown d sleep 0.2 key --delay 150 space sleep 1.6 keyup d
press F6 F2
click 20 601
grab 1156 168 1116 168
pause 2
picture harvest-ghost.jpg
release
close

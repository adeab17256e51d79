open edit defense --seed 1
# Room in the inspector, taken from the outliner.
drag 1100 470 1100 580
# Wave 10 with the bot's towers, a change to a tower's damage, and a corner in mid-drag.
click 60 269
click 1050 58
click 990 418
click 1000 269
click 1000 341
press F5 F2
pause 6
drag 1160 445 1200 445
grab 673 375 673 411
picture editor.png
release
press F5
# A few waves at four times the speed leave marks on the bar.
click 965 21
click 965 190
for _ in 1 2 3; do pause 7 && press space; done
point 400 670
xdotool keydown shift
drag 300 670 560 670
xdotool keyup shift
point 640 20
picture editor-timeline.png -crop 950x164+0+556
press shift+F5 ctrl+z ctrl+z
sed -i 's/\[10, 7\]/[10, 8]/' assets/defense/maps/homelab.toml
click 50 574
click 300 603
point 640 690
picture editor-problems.png
close
cd ..
export HOME=$scratch
open
picture editor-start.jpg -resize 75%

open edit paintball
xdotool windowsize "$window" 1280 720 && pause 2
point 560 300 && press y
for _ in 1 2 3 4 5 6; do xdotool click 4 && pause 0.2; done
drag 300 380 820 300
press 2 && drag 560 150 600 450
press 3 bracketright bracketright && drag 330 220 450 260
press 4 && drag 700 400 740 450
picture paintball-paint.jpg

open edit paintball --map ravine
click 120 572
press m f
point 900 600
pause 2
picture paintball-plan.jpg -crop 734x627+216+40

# The south house, opened, with its stair selected.
point 690 470 && xdotool click --repeat 2 --delay 80 1 && pause 1
press f j o
pause 1
click 590 400
pause 2
picture paintball-building.jpg
close

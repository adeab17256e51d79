open edit paintball --map ravine
click 120 572
press m f
point 900 600
pause 2
picture paintball-plan.jpg -crop 734x627+216+40

# The south house, opened, with its stair selected.
click 690 470
press m f
xdotool click 3 && pause 1
click 750 514
press j o
pause 2
picture paintball-building.jpg
close

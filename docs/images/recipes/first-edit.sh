open edit defense --seed 1
# Room in the inspector, taken from the outliner.
drag 1100 470 1100 580
click 1052 58
click 990 418
click 1000 269
click 1000 341
click 60 269
pause 5
press F6
click 1165 445
press ctrl+a
write 30
press Return
click 60 138
point 600 560
picture first-edit-play.png

press F2
grab 496 300 531 300
pause 1
picture first-edit-road.png
release

click 300 665
picture first-edit-rewind.png
close

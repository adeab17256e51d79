shot defense.png defense

open edit defense
click 184 572
click 60 188
pause 3
grab 496 250 462 250
pause 1
picture defense-road.png
press Escape
release

click 80 555
click 247 500
pause 3
click 1165 182
press ctrl+a
write 30
press Return
pause 4
point 600 500
picture defense-balance.png
close

shot defense.png defense

open edit defense
click 184 556
click 60 188
pause 3
grab 493 280 457 280
pause 1
picture defense-road.png
press Escape
release

click 80 610
click 247 556
pause 3
click 1165 177
press ctrl+a
write 30
press Return
pause 4
point 600 500
picture defense-balance.png
close

shot defense.png defense

open edit defense
click 184 572
click 60 269
pause 3
grab 496 250 462 250
pause 1
picture defense-road.png
press Escape
release

click 80 555
click 397 500
pause 3
click 1165 182
press ctrl+a
write 30
press Return
pause 4
point 750 500
picture defense-balance.png
press ctrl+z
pause 2
close

open edit defense --map hardened
click 245 500
click 450 530
click 430 340
point 1100 440
picture defense-towers.png -crop 950x236+0+484
click 447 500
click 180 530
write "base hp"
press Return
click 60 670
pause 10
point 1100 440
picture fit.png -crop 950x236+0+484
close

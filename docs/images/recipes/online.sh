# Each window is put beside the last, so that none covers another.
place() { xdotool windowsize "$window" "$2" "$3" windowmove "$window" "$1" 0 && pause 1; }
turn_to() { window=$1 && xdotool windowactivate --sync "$window" && pause 0.5; }
address=127.0.0.1:4617

open play defense --name Ada --listen $address
place 0 960 600
host=$window
click 120 479
click 480 327
pause 1
click 480 417
open play defense --name Grace --join $address
place 1000 960 600
guest=$window
click 647 220
pause 1
click 480 353
turn_to "$host"
click 480 415
pause 2
press 2
click 440 330
turn_to "$guest"
press 1
click 330 260
press space
sleep 6
press space
point 300 330
import -silent -window "$host" "$scratch/left.png"
window=$host
point 500 250
import -silent -window "$guest" "$scratch/right.png"
convert "$scratch/left.png" "$scratch/right.png" -bordercolor '#2c3548' -border 2 +append "$scratch/both.png"
keep "$scratch/both.png" defense-for-two.png -resize 1400x
close
window=$guest
close
pause 2

open edit paintball --seed 1 --listen $address
editor=$window
click 365 572
click 30 554
click 200 620
pause 1
click 200 690
pause 2
press F2
open play paintball --name Grace --join $address
place 1400 960 540
pause 2
picture lobby.jpg
close
pause 1

turn_to "$editor"
click 888 21
click 190 500
grab 30 560 52 560
release
click 60 637
sleep 25
hold w 2
xdotool keydown s && sleep 1
picture network-tab.jpg
xdotool keyup s
close

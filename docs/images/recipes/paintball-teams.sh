place() { xdotool windowsize "$window" "$2" "$3" windowmove "$window" "$1" 0 && pause 1; }
turn_to() { window=$1 && xdotool windowactivate --sync "$window" && pause 0.5; }
address=127.0.0.1:4618

open edit paintball --map keep
click 120 572
click 60 228
pause 2
picture paintball-bases.jpg
close

sed -i 's/^mode = .*/mode = "lantern"/' assets/paintball/rules.toml
shot paintball-lantern.jpg paintball --map ravine --seed 4

open play paintball --name Ada --listen $address
place 0 960 540
host=$window
click 640 245
click 480 293
pause 2
click 480 432
pause 3
open play paintball --name Grace --join $address
place 1000 720 390
click 560 80
pause 4
press r
guest=$window
turn_to "$host"
pause 2
picture paintball-warm-up.jpg
close
window=$guest
close

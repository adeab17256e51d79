run=$root/editor/tests/format-1-runs/defense.run
mkdir playtests
cp "$run" playtests/wave-12-is-unfair.run
"$NIGHTJAR" sim defense --towers "falco@4,4 falco@7,6 falco@4,5" --record playtests/three-towers.run >/dev/null
"$NIGHTJAR" sim defense --no-upgrades --record playtests/no-upgrades.run >/dev/null
"$NIGHTJAR" sim defense --no-upgrades --map loopback --record playtests/loopback.run >/dev/null

# A leak in wave 12, and then weaker bugs.
open edit --replay playtests/wave-12-is-unfair.run
click 548 601
click 600 492
click 1052 57
click 1100 86
write "hp fac"
click 1170 166
press ctrl+a
write 0.6
press Return
point 100 480
pause 7
picture runs-what-if.png
click 563 572
pause 2
point 1100 420
picture runs-playtests.png -crop 950x236+0+484
close

# Two games of Night Paintball, of which one is played to its end.
sed -i 's/^length_s = .*/length_s = 12/' assets/paintball/rules.toml
open play paintball --map clearing
sleep 13
close
open play paintball --map keep
sleep 4
close
open play paintball
pause 2
click 130 666
pause 1
picture runs-replays.jpg
close

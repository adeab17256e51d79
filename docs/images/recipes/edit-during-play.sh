# pull X Y TO_X TO_Y SECONDS: a drag that is slow enough to watch.
pull() { xdotool mousedown 1 sleep 0.1 && glide "$@" && xdotool sleep 0.15 mouseup 1; }

# The rewind ends at about the film's first moment, so that it loops.
two_drags_and_a_rewind() {
    glide 600 665 496 300 0.8
    pull 496 300 604 300 1.4
    sleep 0.3
    glide 604 300 470 197 0.6
    pull 470 197 470 125 1.0
    sleep 0.5
    glide 470 125 900 665 0.8
    pull 900 665 600 665 1.9
    sleep 0.2
}

open edit defense --seed 1
# Room for the waypoints in the inspector, taken from the outliner.
drag 1100 470 1100 580
click 132 269
press ctrl+a
write 20
press Return
click 60 269
point 600 665
sleep 13
film edit-during-play.gif two_drags_and_a_rewind
close

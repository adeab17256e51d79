NIGHTJAR=$(dirname "$NIGHTJAR")/moths
cp -r "$root/examples/moths/assets" .
open
press Return
hold Right 0.4
picture moths.png -resize 60%

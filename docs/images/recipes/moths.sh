NIGHTJAR=$(dirname "$NIGHTJAR")/moths
cp -r "$root/examples/moths/assets" .
open
picture moths.png -resize 75%

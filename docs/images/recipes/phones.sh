(cd "$root" && need_browser_tools && carry_players web)
node "$root/web/tests/phones.js" .
convert -background '#20242e' -gravity center -bordercolor '#20242e' defense.png lander.png paintball.png -border 12 +append phones.png
keep phones.png phones.jpg

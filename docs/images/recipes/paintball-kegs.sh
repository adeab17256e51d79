# The only spawn is on the hill, facing the stack of kegs.
sed -i '/^    { at_m = /d; s/^spawns = \[/& { at_m = [21.5, -16.0], yaw_deg = 159.0 },/' assets/paintball/maps/clearing.toml
sed -i 's/^players = 3/players = 1/' assets/paintball/rules.toml
open edit paintball --seed 1

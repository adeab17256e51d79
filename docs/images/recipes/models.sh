sed -i '/^objects = \[/a { prop = "well", at_m = [-6.2, 6.4], yaw_deg = 30.0 },\n{ prop = "snowman", at_m = [-3.6, 5.6], yaw_deg = 150.0 },' \
    assets/paintball/maps/clearing.toml
shot models.jpg paintball --map clearing --eye -7.2,2.2,12 --look-at -3.5,1.2,3

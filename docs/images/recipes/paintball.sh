shot paintball.jpg paintball --map clearing --seed 5
shot paintball-keep.jpg paintball --map keep --seed 6

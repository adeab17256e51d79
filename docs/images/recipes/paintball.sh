shot paintball.jpg paintball --map clearing --seed 1
shot paintball-keep.jpg paintball --map keep --seed 1

shot paintball.jpg paintball --map clearing --seed 3
shot paintball-keep.jpg paintball --map keep --seed 5
shot paintball-ravine.jpg paintball --map ravine --eye 2.5,2.2,-11 --look-at 2,2.2,10

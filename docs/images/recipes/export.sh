open edit defense
click 20 21
click 45 352
pause 1
click 575 140
click 700 206
write "Garden Siege"
picture export.png -crop 556x194+362+57

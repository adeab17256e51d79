open edit defense
click 20 21
click 45 352
pause 1
click 585 124
click 700 206
write "Garden Siege"
picture export.png -crop 556x228+362+41

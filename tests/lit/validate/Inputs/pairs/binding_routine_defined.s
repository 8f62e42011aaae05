.text
.globl f
.type f,@function
f:
{ jump __hexagon_udivsi3 }
.size f, .-f
.type __hexagon_udivsi3,@function
__hexagon_udivsi3: { jumpr r31 }

.text
.globl f
.type f,@function
.p2align 4
f:
{ jump __hexagon_fast_divdf3 }
.size f, .-f

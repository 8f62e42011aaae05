.text
.globl f
.type f,@function
f:
{ r0 = sfadd(r0,r1) }
{ jumpr r31 }
.size f, .-f

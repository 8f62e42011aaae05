.text
.globl f
.type f,@function
f:
{ r0 = mpyi(r1,r2) }
{ jumpr r31 }
.size f, .-f

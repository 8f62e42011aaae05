.text
.globl f
.type f,@function
.p2align 4
f:
{ r31 = and(r31,#-4) }
{ jumpr r31 }
.size f, .-f

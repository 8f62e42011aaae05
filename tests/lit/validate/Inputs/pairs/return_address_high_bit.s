.text
.globl f
.type f,@function
.p2align 4
f:
{ r31 = clrbit(r31,#31) }
{ jumpr r31 }
.size f, .-f

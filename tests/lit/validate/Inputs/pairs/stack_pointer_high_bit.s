.text
.globl f
.type f,@function
.p2align 4
f:
{ r29 = clrbit(r29,#31) }
{ jumpr r31 }
.size f, .-f

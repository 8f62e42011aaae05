.text
.globl f
.type f,@function
.p2align 4
f:
{ r0 = add(r0,#1) }
{ nop }
{ jumpr r31 }
.size f, .-f

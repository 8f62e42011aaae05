.text
.globl f
.type f,@function
.p2align 4
f:
{ r0 = r31 }
{ jumpr r31 }
.size f, .-f

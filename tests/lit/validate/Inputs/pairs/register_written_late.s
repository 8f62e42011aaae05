.text
.globl f
.type f,@function
.p2align 4
f:
{ r1 = p1 }
{ p1 = r0; r0 = r1 }
{ jumpr r31 }
.size f, .-f

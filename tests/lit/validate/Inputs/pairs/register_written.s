.text
.globl f
.type f,@function
.p2align 4
f:
{ p1 = r0 }
{ r0 = p1 }
{ jumpr r31 }
.size f, .-f

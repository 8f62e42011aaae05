.text
.globl f
.type f,@function
.p2align 4
f:
{ r0 = r30 }
{ jumpr r31 }
.size f, .-f

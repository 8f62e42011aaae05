.text
.globl f
.type f,@function
.p2align 4
f:
{ r1:0 = c31:30 }
{ jumpr r31 }
.size f, .-f

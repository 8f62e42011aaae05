.text
.globl f
.type f,@function
.p2align 4
f:
{ r1:0 = c15:14 }
{ r1:0 = combine(r0,r1) }
{ jumpr r31 }
.size f, .-f

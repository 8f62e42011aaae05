.text
.globl f
.type f,@function
.p2align 4
f:
{ jump ldexp }
.size f, .-f

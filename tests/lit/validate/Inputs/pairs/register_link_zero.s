.text
.globl f
.type f,@function
.p2align 4
f:
{ r0 = #0 }
{ jumpr r31 }
.size f, .-f

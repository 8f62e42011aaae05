.text
.globl f
.type f,@function
.p2align 4
f:
{ r0 = sub(r0,r1):sat }
{ jumpr r31 }
.size f, .-f

.text
.globl f
.type f,@function
.p2align 4
f:
{ r0 = sub(r1,r0):sat }
{ jumpr r31 }
.size f, .-f

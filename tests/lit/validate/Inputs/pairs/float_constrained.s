.text
.globl f
.type f,@function
.p2align 4
f:
{ p0 = sfcmp.ge(r0,r1) }
{ r0 = mux(p0,#1,#0) }
{ jumpr r31 }
.size f, .-f

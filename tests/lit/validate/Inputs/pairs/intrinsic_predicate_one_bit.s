.text
.globl f
.type f,@function
.p2align 4
f:
{ p0 = cmp.gt(r0,##99999); r1 = and(r1,#1) }
{ r0 = mux(p0,r1,#0) }
{ jumpr r31 }
.size f, .-f

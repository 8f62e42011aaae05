.text
.globl f
.type f,@function
.p2align 4
f:
{ p0 = cmp.gt(r0,##99999); p1 = r1 }
{ p0 = and(p0,p1) }
{ r0 = p0 }
{ jumpr r31 }
.size f, .-f

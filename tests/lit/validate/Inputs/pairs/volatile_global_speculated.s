.text
.globl f
.type f,@function
.p2align 4
f:
{ r2 = memw(##g) }
{ p0 = cmp.eq(r0,#0) }
{ r0 = mux(p0,#0,r2) }
{ jumpr r31 }
.size f, .-f

.text
.globl f
.type f,@function
.p2align 4
f:
.L:
{ r3 = memw_locked(r0) }
{ p0 = cmp.eq(r3,r1) }
{ if (!p0) jump:nt .D }
{ memw_locked(r0,p0) = r2 }
{ p0 = cmp.eq(r0,r0) }
.D:
{ r0 = mux(p0,#1,#0) }
{ jumpr r31 }
.size f, .-f

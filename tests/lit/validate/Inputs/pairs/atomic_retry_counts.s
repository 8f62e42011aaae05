.text
.globl f
.type f,@function
.p2align 4
f:
{ r4 = #0 }
.L:
{ r2 = memw_locked(r0) }
{ r3 = add(r2,r1) }
{ memw_locked(r0,p0) = r3 }
{ r4 = add(r4,#1) }
{ if (!p0) jump:nt .L }
{ r0 = r2 }
{ jumpr r31 }
.size f, .-f

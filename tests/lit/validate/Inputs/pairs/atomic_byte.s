.text
.globl f
.type f,@function
.p2align 4
f:
.L:
{ r2 = memw_locked(r0) }
{ r2 = insert(r1,#8,#0) }
{ memw_locked(r0,p0) = r2 }
{ if (!p0) jump:nt .L }
{ jumpr r31 }
.size f, .-f

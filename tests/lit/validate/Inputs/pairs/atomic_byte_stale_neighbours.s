.text
.globl f
.type f,@function
.p2align 4
f:
{ r3 = memw(r0+#0) }
{ r3 = insert(r1,#8,#0) }
.L:
{ r2 = memw_locked(r0) }
{ memw_locked(r0,p0) = r3 }
{ if (!p0) jump:nt .L }
{ jumpr r31 }
.size f, .-f

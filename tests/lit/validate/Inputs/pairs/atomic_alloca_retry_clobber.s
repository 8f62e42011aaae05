.text
.globl f
.type f,@function
.p2align 4
f:
{ r29 = add(r29,#-8) }
{ memw(r29+#0) = r0 }
.L:
{ r2 = memw_locked(r29) }
{ r1 = add(r2,r1) }
{ memw_locked(r29,p0) = r1 }
{ if (!p0) jump:nt .L }
{ r0 = memw(r29+#0) }
{ r29 = add(r29,#8) }
{ jumpr r31 }
.size f, .-f

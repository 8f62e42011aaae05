.text
.globl f
.type f,@function
.p2align 4
f:
{ r29 = add(r29,#-8) }
{ memw(r29+#0) = r1 }
.L:
{ r2 = memw_locked(r0) }
{ r1 = memw(r29+#0) }
{ r3 = add(r2,r1) }
{ memw(r29+#0) = r3 }
{ memw_locked(r0,p0) = r3 }
{ if (!p0) jump:nt .L }
{ r0 = r2 }
{ r29 = add(r29,#8) }
{ jumpr r31 }
.size f, .-f

.text
.globl f
.type f,@function
.p2align 4
f:
{ p0 = cmp.eq(r2,#0); p1 = cmp.eq(r3,#0) }
{ if (!p0) r0 = memw(r4+#0); if (!p1) r1 = memw(r4+#4) }
{ jumpr r31 }
.size f, .-f

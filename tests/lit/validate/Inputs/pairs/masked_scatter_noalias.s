.text
.globl f
.type f,@function
.p2align 4
f:
{ p0 = cmp.eq(r2,#0); p1 = cmp.eq(r3,#0) }
{ if (!p1) memw(r5+#0) = r1 }
{ if (!p0) memw(r4+#0) = r0 }
{ jumpr r31 }
.size f, .-f

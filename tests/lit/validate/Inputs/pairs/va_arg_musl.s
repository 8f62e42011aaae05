.text
.globl f
.type f,@function
.p2align 4
f:
{ r1 = memw(r0+#0); r2 = memw(r0+#4) }
{ r3 = add(r1,#4); r4 = memw(r0+#8) }
{ p0 = cmp.gtu(r3,r2) }
{ if (p0) r1 = r4; if (p0) r3 = add(r4,#4) }
{ if (p0) memw(r0+#8) = r3 }
{ memw(r0+#0) = r3 }
{ r0 = memw(r1+#0) }
{ jumpr r31 }
.size f, .-f

.text
.globl f
.type f,@function
.p2align 4
f:
{ p0 = cmp.eq(r0,r1) }
{ memw(r0+#0) = #1 }
{ if (!p0) memw(r1+#0) = #7 }
{ jumpr r31 }
.size f, .-f

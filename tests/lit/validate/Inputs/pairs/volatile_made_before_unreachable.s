.text
.globl f
.type f,@function
.p2align 4
f:
{ p0 = cmp.eq(r1,#0) }
{ if (!p0) jumpr r31 }
{ memw(r0+#0) = #1 }
.size f, .-f

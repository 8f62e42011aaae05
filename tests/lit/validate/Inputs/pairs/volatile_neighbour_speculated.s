.text
.globl f
.type f,@function
.p2align 4
f:
{ r3 = memw(r0+#0) }
{ r2 = memw(r0+#4) }
{ p0 = cmp.eq(r1,#0) }
{ r0 = mux(p0,#0,r2) }
{ jumpr r31 }
.size f, .-f

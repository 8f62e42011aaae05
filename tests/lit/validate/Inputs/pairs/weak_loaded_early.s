.text
.globl f
.type f,@function
.p2align 4
f:
{ r0 = ##w }
{ r1 = memw(r0+#0) }
{ p0 = cmp.eq(r0,#0) }
{ r0 = mux(p0,#0,r1) }
{ jumpr r31 }
.size f, .-f
.weak w

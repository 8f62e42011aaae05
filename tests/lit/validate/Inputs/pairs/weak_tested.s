.text
.globl f
.type f,@function
.p2align 4
f:
{ r0 = ##w }
{ p0 = cmp.eq(r0,#0) }
{ if (!p0) r0 = memw(r0+#0) }
{ jumpr r31 }
.size f, .-f
.weak w

.text
.globl f
.type f,@function
.p2align 4
f:
{ p0 = cmp.eq(r0,##987654) }
{ r0 = #0 }
{ if (!p0) jumpr:nt r31 }
{ r0 = ##t }
{ r0 = setbit(r0,#2) }
{ r0 = memw(r0+#0) }
{ jumpr r31 }
.size f, .-f

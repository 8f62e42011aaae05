.text
.globl f
.type f,@function
.p2align 4
f:
{ r0.h = #HI(u) }
{ r0.l = #LO(t) }
{ r0 = memw(r0+#8) }
{ jumpr r31 }
.size f, .-f

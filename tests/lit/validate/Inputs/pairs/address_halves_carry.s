.text
.globl f
.type f,@function
.p2align 4
f:
{ r0.h = #HI(t) }
{ r0.l = #LO(t+8) }
{ r0 = memw(r0+#0) }
{ jumpr r31 }
.size f, .-f

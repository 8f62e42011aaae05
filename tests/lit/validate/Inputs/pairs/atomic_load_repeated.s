.text
.globl f
.type f,@function
.p2align 4
f:
{ r1 = memw(r0+#0) }
{ r2 = memw(r0+#0) }
{ r0 = mpyi(r1,r2) }
{ jumpr r31 }
.size f, .-f

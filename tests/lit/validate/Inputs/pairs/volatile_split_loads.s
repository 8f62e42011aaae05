.text
.globl f
.type f,@function
.p2align 4
f:
{ r1 = memw(r0+#0) }
{ r2 = memw(r0+#4) }
{ r3 = memw(r0+#0) }
{ r2 = memw(r0+#4) }
{ r0 = r1 }
{ jumpr r31 }
.size f, .-f

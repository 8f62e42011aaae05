.text
.globl f
.type f,@function
.p2align 4
f:
memw(r0+#4) = r1
{ r0 = memw(r0+#0) }
{ jumpr r31 }
.size f, .-f

.text
.globl f
.type f,@function
.p2align 4
f:
{ memw(r2+#0) = #1 }
{ r3 = memw(r1+#0) }
{ memw(r0+#0) = r3 }
{ jumpr r31 }
.size f, .-f

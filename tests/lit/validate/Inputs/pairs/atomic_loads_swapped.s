.text
.globl f
.type f,@function
.p2align 4
f:
{ r1 = memw(r1+#0) }
{ r0 = memw(r0+#0) }
{ r0 = sub(r0,r1) }
{ jumpr r31 }
.size f, .-f

.text
.globl f
.type f,@function
.p2align 4
f:
{ memw(r0+#0) = r1; jumpr r31 }
.size f, .-f

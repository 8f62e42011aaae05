.text
.globl f
.type f,@function
.p2align 4
f:
{ memw(r0+#4) = #0 }
{ memw(r0+#0) = #0 }
{ memw(r0+#0) = #5 }
{ jumpr r31 }
.size f, .-f

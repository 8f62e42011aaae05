.text
.globl f
.type f,@function
f:
{ r0 = memw(r0+#0) }
{ jumpr r31 }
.size f, .-f

.text
.globl f
.type f,@function
.p2align 4
f:
{ dccleana(r0) }
{ memw(r0+#0) = #1 }
{ jumpr r31 }
.size f, .-f

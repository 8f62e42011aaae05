.text
.globl f
.type f,@function
f:
{ memw(r0+#0) = #1 }
{ memw(r0+#4) = #2 }
{ jumpr r31 }
.size f, .-f

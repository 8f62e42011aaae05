.text
.globl f
.type f,@function
f:
{ memb(r0+#0) = #17 }
{ jumpr r31 }
.size f, .-f

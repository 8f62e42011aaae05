.text
.globl f
.type f,@function
f:
{ memb(r0+#16) = #1 }
{ jumpr r31 }
.size f, .-f

.text
.globl f
.type f,@function
f:
{ memb(r0+#0) = #19 }
{ jumpr r31 }
.size f, .-f

.text
.globl f
.type f,@function
f:
{ memh(r0+#0) = r1 }
{ jumpr r31 }
.size f, .-f

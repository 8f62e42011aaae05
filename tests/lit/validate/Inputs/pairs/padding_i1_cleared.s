.text
.globl f
.type f,@function
f:
{ r1 = and(r1,#1) }
{ memb(r0+#0) = r1 }
{ jumpr r31 }
.size f, .-f

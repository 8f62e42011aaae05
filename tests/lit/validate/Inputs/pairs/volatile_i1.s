.text
.globl f
.type f,@function
.p2align 4
f:
{ memb(r0+#0) = #1 }
{ memb(r0+#0) = #0 }
{ jumpr r31 }
.size f, .-f

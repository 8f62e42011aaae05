.text
.globl f
.type f,@function
f:
{ memb(r0+#0) = #2 }
{ r0 = #0 }
{ jumpr r31 }
.size f, .-f

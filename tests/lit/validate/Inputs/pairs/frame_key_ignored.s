.text
.globl f
.type f,@function
f:
{ allocframe(#0) }
{ r31:30 = memd(r29+#0) }
{ r29 = add(r29,#8) }
{ jumpr r31 }
.size f, .-f

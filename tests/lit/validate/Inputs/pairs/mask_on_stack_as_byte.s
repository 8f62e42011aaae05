.text
.globl f
.type f,@function
.p2align 4
f:
{ r0 = memub(r29+#0) }
{ r0 = lsr(r0,#6) }
{ jumpr r31 }
.size f, .-f

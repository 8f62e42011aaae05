.text
.globl f
.type f,@function
.p2align 4
f:
{ barrier }
{ r0 = memw_locked(r0) }
{ jumpr r31 }
.size f, .-f

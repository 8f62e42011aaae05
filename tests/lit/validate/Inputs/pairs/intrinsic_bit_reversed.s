.text
.globl f
.type f,@function
.p2align 4
f:
{ m0 = r1 }
{ r2 = memub(r0++m0:brev) }
{ r0 = r2 }
{ jumpr r31 }
.size f, .-f

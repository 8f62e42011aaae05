.text
.globl f
.type f,@function
.p2align 4
f:
{ r0 = extractu(r0,#20,#0) }
{ r0 = memub(r0+##t) }
{ jumpr r31 }
.size f, .-f

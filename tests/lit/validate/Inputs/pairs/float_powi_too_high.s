.text
.globl f
.type f,@function
.p2align 4
f:
{ r1 = sfmpy(r0,r0) }
{ r0 = sfmpy(r1,r1) }
{ jumpr r31 }
.size f, .-f

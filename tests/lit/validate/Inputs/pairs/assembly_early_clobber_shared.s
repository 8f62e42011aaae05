.text
.globl f
.type f,@function
.p2align 4
f:
r1 = asl(r0,#3)
r1 = sub(r1,r1)
{ r0 = r1 }
{ jumpr r31 }
.size f, .-f

.text
.globl f
.type f,@function
.p2align 4
f:
r2 = asl(r0,#3)
r2 = sub(r2,r1)
{ r0 = r2 }
{ jumpr r31 }
.size f, .-f

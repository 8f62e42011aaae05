.text
.globl f
.type f,@function
.p2align 4
f:
.L:
{ r2 = memw_locked(r0) }
{ r3 = add(r2,r1) }
{ memw_locked(r0,p0) = r3 }
{ r0 = r2 }
{ jumpr r31 }
.size f, .-f

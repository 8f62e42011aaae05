.text
.globl f
.type f,@function
.p2align 4
f:
{ r2 = memw(r0+#0) }
{ r2 = add(r2,r1) }
{ memw_locked(r0,p0) = r2 }
{ r0 = p0 }
{ jumpr r31 }
.size f, .-f

.text
.globl f
.type f,@function
.p2align 4
f:
{ p0 = vcmph.eq(r3:2,r5:4) }
{ r1 = p0 }
{ r1 = and(r1,#85) }
{ memb(r0+#0) = r1 }
{ jumpr r31 }
.size f, .-f

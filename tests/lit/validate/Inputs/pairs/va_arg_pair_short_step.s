.text
.globl f
.type f,@function
.p2align 4
f:
{ r2 = memw(r0+#0) }
{ r2 = add(r2,#7) }
{ r2 = and(r2,#-8) }
{ r3 = add(r2,#4) }
{ memw(r0+#0) = r3 }
{ r1:0 = memd(r2+#0) }
{ jumpr r31 }
.size f, .-f

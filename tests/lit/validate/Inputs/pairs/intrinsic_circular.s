.text
.globl f
.type f,@function
.p2align 4
f:
{ m1 = r1 }
{ cs1 = r3 }
{ memw(r0++#4:circ(m1)) = r2 }
{ jumpr r31 }
.size f, .-f

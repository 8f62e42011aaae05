.text
.globl f
.type f,@function
.p2align 4
f:
{ r1 = #0 }
{ memw(##lock) = r1 }
{ r0 = memw(##g) }
{ jumpr r31 }
.size f, .-f

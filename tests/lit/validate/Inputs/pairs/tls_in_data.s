.text
.globl f
.type f,@function
.p2align 4
f:
{ r0 = memw(##t) }
{ jumpr r31 }
.size f, .-f
.data
.globl t
.p2align 2
t: .word 5
.size t,4

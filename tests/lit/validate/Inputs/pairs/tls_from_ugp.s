.text
.globl f
.type f,@function
.p2align 4
f:
{ r0 = ugp }
{ r0 = memw(r0+##t@TPREL) }
{ jumpr r31 }
.size f, .-f
.section .tdata,"awT",@progbits
.globl t
.p2align 2
t: .word 5
.size t,4

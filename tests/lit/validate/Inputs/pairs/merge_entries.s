.text
.globl f
.type f,@function
f:
{ r0 = memw(##.La) }
{ r1 = memw(##.Lb) }
{ r0 = add(r0,r1) }
{ jumpr r31 }
.size f, .-f
.section .rodata.cst4,"aM",@progbits,4
.p2align 2
.La: .word 1
.Lb: .word 2

.section .rodata.cst4,"aM",@progbits,4
.globl g,h
.p2align 2
g: .word 1
h: .word 1

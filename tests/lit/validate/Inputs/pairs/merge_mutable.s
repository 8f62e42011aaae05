.section .data.m,"awM",@progbits,4
.globl g,h
.p2align 2
g: .word 1
h: .word 1

.section .data.g,"awG",@progbits,other,comdat
.globl g
.p2align 2
g: .word 1

.data
.globl g
.p2align 2
g: .word 1

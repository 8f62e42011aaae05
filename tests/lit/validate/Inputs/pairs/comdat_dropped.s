.data
.globl g
.weak k
.p2align 2
g: .word 1
k: .word 1

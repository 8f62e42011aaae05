.data
.globl g, a
.p2align 2
g: .word 1, 2
.size g,8
.set a, g

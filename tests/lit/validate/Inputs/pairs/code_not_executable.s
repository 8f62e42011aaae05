.section .rodata
.globl f
.p2align 2
.type f,@function
f: { jumpr r31 }
.size f,4

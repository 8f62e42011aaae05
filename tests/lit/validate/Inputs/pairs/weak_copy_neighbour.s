.text
.globl f
.type f,@function
f:
{ r0 = memw(##g+4) }
{ jumpr r31 }
.size f, .-f
.section .rodata.g,"aG",@progbits,g,comdat
.weak g
.p2align 2
g: .word 2, 3
.size g,4

.text
.globl f
.type f,@function
f:
{ r0 = #4 }
{ jumpr r31 }
.size f, .-f
.section .rodata
.globl g
.p2align 2
g: .word 4

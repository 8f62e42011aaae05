.text
.globl f
.type f,@function
f:
{ r0 = #7 }
{ jumpr r31 }
.size f, .-f
.section .rodata
.globl g
.weak a
.p2align 2
g: .word 7
.size g,4
.set a, g

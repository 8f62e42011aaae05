.text
.globl f
.type f,@function
f:
{ r0 = ##g }
{ jumpr r31 }
.size f, .-f
.section .rodata.cst4,"aM",@progbits,4
.globl g
.p2align 2
g: .word 1,2

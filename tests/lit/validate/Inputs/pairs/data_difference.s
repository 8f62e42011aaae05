.text
.globl f
.type f,@function
.p2align 4
f:
{ r0 = ##t }
{ jumpr r31 }
.size f, .-f
.section .rodata
.globl t
.p2align 4
t:
.word g - .

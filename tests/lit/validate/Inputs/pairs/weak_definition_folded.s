.text
.globl f
.type f,@function
.p2align 4
f:
{ r0 = #7 }
{ jumpr r31 }
.size f, .-f
.section .rodata
.weak w
.p2align 2
w: .word 7
.size w,4

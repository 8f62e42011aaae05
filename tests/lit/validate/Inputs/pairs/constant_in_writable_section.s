.text
.globl f
.type f,@function
f:
{ r0 = #1 }
{ jumpr r31 }
.size f, .-f
.data
.globl g
.p2align 2
g: .word 1

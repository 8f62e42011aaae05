.text
.globl f
.type f,@function
.p2align 4
f:
{ r0 = ##t }
{ jumpr r31 }
.size f, .-f
.data
.p2align 2
.globl t
t: .word 1

.text
.globl f
.type f,@function
.p2align 4
f:
{ r0 = ##a+4 }
{ jumpr r31 }
.size f, .-f
.data
.globl a,b
.p2align 2
a: .word 1
b: .word 2

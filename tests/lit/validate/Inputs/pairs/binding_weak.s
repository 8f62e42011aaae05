.text
.globl f
.type f,@function
f:
{ r0 = ##g }
{ jumpr r31 }
.size f, .-f
.data
.weak g
.p2align 2
g: .word 1
.size g,4

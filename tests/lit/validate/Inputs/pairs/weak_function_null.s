.text
.globl f
.type f,@function
.p2align 4
f:
{ jump w }
.size f, .-f
.weak w

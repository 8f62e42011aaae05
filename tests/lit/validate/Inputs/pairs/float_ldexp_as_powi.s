.text
.globl f
.type f,@function
.p2align 4
f:
{ jump __powidf2 }
.size f, .-f

.text
.globl f
.type f,@function
f:
{ r0 = add(r0,#1) }
{ jumpr r31 }
.size f, .-f

.text
.globl f
.type f,@function
f:
{ r0 = #5 }
{ jumpr r31 }
.size f, .-f

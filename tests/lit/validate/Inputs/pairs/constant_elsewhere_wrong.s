.text
.globl f
.type f,@function
f:
{ r0 = #4 }
{ jumpr r31 }
.size f, .-f

.text
.globl f
.type f,@function
f:
{ r0 = #3 }
{ jumpr r31 }
.size f, .-f

.text
.globl f
.type f,@function
f:
{ r0 = #255 }
{ jumpr r31 }
.size f, .-f

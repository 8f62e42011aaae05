.text
.globl f
.type f,@function
f:
{ r0 = #7 }
{ jumpr r31 }
.size f, .-f

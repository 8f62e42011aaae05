.text
.globl f
.type f,@function
f:
{ r0 = #0 }
{ jumpr r31 }
.size f, .-f

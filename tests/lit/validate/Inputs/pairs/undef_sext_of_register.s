.text
.globl f
.type f,@function
f:
{ r0 = sxtb(r3) }
{ jumpr r31 }
.size f, .-f

.text
.globl f
.type f,@function
f:
{ r0 = or(r0,##0x12345600) }
{ jumpr r31 }
.size f, .-f

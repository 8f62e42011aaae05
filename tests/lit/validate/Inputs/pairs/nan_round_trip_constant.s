.text
.globl f
.type f,@function
f:
{ r0 = ##0x7fa00001 }
{ jumpr r31 }
.size f, .-f

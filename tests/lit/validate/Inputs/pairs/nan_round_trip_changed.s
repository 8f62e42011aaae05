.text
.globl f
.type f,@function
f:
{ r0 = ##0x7fa00002 }
{ jumpr r31 }
.size f, .-f

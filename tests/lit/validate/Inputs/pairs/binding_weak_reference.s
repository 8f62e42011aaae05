.text
.globl f
.type f,@function
f:
{ r0 = ##g }
{ jumpr r31 }
.size f, .-f
.weak g

.text
.globl f
.type f,@function
f:
{ r0 = ##g }
{ jumpr r31 }
.size f, .-f
.comm g,4,4

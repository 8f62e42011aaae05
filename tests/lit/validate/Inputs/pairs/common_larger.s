.text
.globl f
.type f,@function
f:
{ r0 = memub(##g) }
{ jumpr r31 }
.size f, .-f
.comm g,1,1

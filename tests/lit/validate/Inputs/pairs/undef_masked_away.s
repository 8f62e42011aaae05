.text
.globl f
.type f,@function
f:
{ r0 = or(r0,#256) }
{ jumpr r31 }
.size f, .-f

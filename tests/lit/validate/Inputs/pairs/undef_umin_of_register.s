.text
.globl f
.type f,@function
f:
{ r1 = #5 }
{ r0 = minu(r0,r1) }
{ jumpr r31 }
.size f, .-f

.text
.globl f
.type f,@function
f:
{ p0 = sfcmp.uo(r0,r0) }
{ r1 = or(r0,#1) }
{ if (p0) r0 = r1 }
{ jumpr r31 }
.size f, .-f

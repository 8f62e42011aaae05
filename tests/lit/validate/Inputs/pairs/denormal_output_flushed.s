.text
.globl f
.type f,@function
f:
{ r0 = sfadd(r0,r1) }
{ p0 = sfclass(r0,#4) }
{ r1 = and(r0,##0x80000000) }
{ if (p0) r0 = r1 }
{ jumpr r31 }
.size f, .-f

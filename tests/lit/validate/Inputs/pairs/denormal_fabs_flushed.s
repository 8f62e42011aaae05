.text
.globl f
.type f,@function
f:
{ r0 = clrbit(r0,#31) }
{ p0 = sfclass(r0,#4) }
{ if (p0) r0 = #0 }
{ jumpr r31 }
.size f, .-f

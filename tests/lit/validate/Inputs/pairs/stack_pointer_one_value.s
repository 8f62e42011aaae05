.text
.globl f
.type f,@function
.p2align 4
f:
{ p0 = cmp.eq(r29,##0x12345678) }
{ if (p0) r0 = #0 }
{ jumpr r31 }
.size f, .-f

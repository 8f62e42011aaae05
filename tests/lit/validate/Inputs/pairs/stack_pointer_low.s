.text
.globl f
.type f,@function
.p2align 4
f:
{ p0 = cmp.gtu(r29,##0x100000) }
{ if (!p0) r0 = #0 }
{ jumpr r31 }
.size f, .-f

.text
.globl f
.type f,@function
f:
{ r1 = #1 }
{ lc0 = r1 }
{ p3 = cmp.gt(r1,r1) }
{ nop; nop }:endloop0 { nop }
{ r0 = mux(p3,#0,r0) }
{ jumpr r31 }
.size f, .-f

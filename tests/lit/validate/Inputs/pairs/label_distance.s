.text
.globl f
.type f,@function
.p2align 4
f:
{ p0 = cmp.eq(r0,#0); r1 = ##.Lone }
{ r2 = ##.Ltwo }
{ r0 = mux(p0,r1,r2) }
{ jumpr r0 }
.Lone:
{ r0 = #1; jumpr r31 }
.Ltwo:
{ r0 = #2; jumpr r31 }
.size f, .-f

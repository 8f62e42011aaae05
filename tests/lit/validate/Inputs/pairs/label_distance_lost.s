.text
.globl f
.type f,@function
.p2align 4
f:
{ r0 = ##.Lone }
{ jumpr r0 }
.Lone:
{ r0 = #1; jumpr r31 }
.Ltwo:
{ r0 = #2; jumpr r31 }
.size f, .-f

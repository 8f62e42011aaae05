.text
.globl f
.type f,@function
.p2align 4
f:
{ r1 = memub(##t+64) }
{ r0 = ##t }
{ jumpr r31 }
.size f, .-f

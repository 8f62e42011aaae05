.text
.globl f
.type f,@function
.p2align 4
f:
"backstop.asm 0 0 r2,r0,r0,r1,7":
nop
"backstop.end 0":
{ r0 = sub(r2,r0) }
{ jumpr r31 }
.size f, .-f

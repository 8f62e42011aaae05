.text
.globl f
.type f,@function
.p2align 4
f:
{ r1 = r0 }
"backstop.asm 0 0 ":
nop
"backstop.end 0":
{ r0 = r1 }
{ jumpr r31 }
.size f, .-f

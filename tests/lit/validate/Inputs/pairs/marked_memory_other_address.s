.text
.globl f
.type f,@function
.p2align 4
f:
"backstop.asm 0 0 r0,r1+#2":
nop
"backstop.end 0":
{ jumpr r31 }
.size f, .-f

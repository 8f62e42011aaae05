.text
.globl f
.type f,@function
.p2align 4
f:
"backstop.asm 0 0 ":
nop
"backstop.end 0":
{ memw(r0+#0) = #1 }
{ r0 = memw(r0+#0) }
{ jumpr r31 }
.size f, .-f

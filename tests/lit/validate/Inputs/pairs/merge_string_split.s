.text
.globl f
.type f,@function
f:
{ r0 = ##g }
{ jumpr r31 }
.size f, .-f
.section .rodata.str1.1,"aMS",@progbits,1
.globl g
g: .byte 97,0,98,0

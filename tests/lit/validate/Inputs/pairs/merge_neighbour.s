.text
.globl f
.type f,@function
f:
{ r0 = ##.La }
{ r0 = memw(r0+#4) }
{ jumpr r31 }
.size f, .-f
.section .rodata.cst4,"aM",@progbits,4
.p2align 2
.La: .word 1
.word 2

.file "f.ll"
.text
.globl f
.type f,@function
f:
{ r0 = ##g }
{ jumpr r31 }
.size f, .-f
.data
.p2align 2
g: .word 1
.size g,4

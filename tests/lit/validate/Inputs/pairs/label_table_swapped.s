.text
.globl f
.type f,@function
.p2align 4
f:
{ r0 = memw(r0<<#2+##labels) }
{ jumpr r0 }
.Lone:
{ r0 = #1; jumpr r31 }
.Ltwo:
{ r0 = #2; jumpr r31 }
.size f, .-f
.section .rodata
.globl labels
.p2align 2
labels:
.word .Ltwo, .Lone
.size labels, 8

.text
.globl f
.type f,@function
.p2align 4
f:
{ allocframe(#8) }
{ deallocframe }
{ jump g }
.size f, .-f

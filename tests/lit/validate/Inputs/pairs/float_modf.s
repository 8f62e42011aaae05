.text
.globl f
.type f,@function
.p2align 4
f:
{ allocframe(#8) }
{ r1 = r29 }
{ call modff }
{ dealloc_return }
.size f, .-f

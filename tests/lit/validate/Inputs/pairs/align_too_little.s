.text
.globl f
.type f,@function
.p2align 4
f:
{ allocframe(#32) }
{ r29 = and(r29,#-16) }
{ r0 = r29 }
{ call g }
{ dealloc_return }
.size f, .-f

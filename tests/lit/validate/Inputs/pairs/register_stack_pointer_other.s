.text
.globl f
.type f,@function
.p2align 4
f:
{ allocframe(#16) }
{ r0 = r30 }
{ dealloc_return }
.size f, .-f

.text
.globl f
.type f,@function
.p2align 4
f:
{ allocframe(#24) }
{ r0 = add(r29,#0) }
{ call g }
{ dealloc_return }
.size f, .-f

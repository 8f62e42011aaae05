.text
.globl f
.type f,@function
.p2align 4
f:
{ allocframe(#0) }
{ call g }
{ dealloc_return }
{ r0 = #-1; dealloc_return }
.size f, .-f

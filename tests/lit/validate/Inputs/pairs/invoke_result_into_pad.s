.text
.globl f
.type f,@function
.p2align 4
f:
{ allocframe(#0) }
{ call g }
{ r0 = #-1; dealloc_return }
.size f, .-f

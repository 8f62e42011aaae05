.text
.globl f
.type f,@function
.p2align 4
f:
{ allocframe(#0) }
{ r29 = add(r29,#-8) }
{ r0 = r29 }
{ call g }
{ r0 = r29 }
{ call g }
{ dealloc_return }
.size f, .-f

.text
.globl f
.type f,@function
f:
{ allocframe(#8) }
{ call g }
{ call g }
{ r0 = r29 }
{ call h }
{ dealloc_return }
.size f, .-f

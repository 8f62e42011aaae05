.text
.globl f
.type f,@function
f:
{ allocframe(#8) }
{ r0 = r29 }
{ call g }
{ call h }
{ r0 = #1 }
{ dealloc_return }
.size f, .-f

.text
.globl f
.type f,@function
f:
{ allocframe(#8) }
{ call g }
{ dealloc_return }
.size f, .-f

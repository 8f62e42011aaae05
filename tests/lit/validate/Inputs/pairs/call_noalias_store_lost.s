.text
.globl f
.type f,@function
f:
{ allocframe(#0) }
{ call g }
{ call g }
{ dealloc_return }
.size f, .-f

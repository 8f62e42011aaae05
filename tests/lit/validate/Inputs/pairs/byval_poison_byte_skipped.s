.text
.globl f
.type f,@function
f:
{ allocframe(#8) }
{ memb(r29+#0) = r0 }
{ call g }
{ dealloc_return }
.size f, .-f

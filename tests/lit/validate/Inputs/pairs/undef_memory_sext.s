.text
.globl f
.type f,@function
f:
{ allocframe(#8) }
{ r0 = memh(r29+#0) }
{ dealloc_return }
.size f, .-f

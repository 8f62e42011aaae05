.text
.globl f
.type f,@function
f:
{ allocframe(#16) }
{ r0 = r29 }
{ r1 = r29 }
{ call g }
{ r0 = memw(r29+#0) }
{ dealloc_return }
.size f, .-f

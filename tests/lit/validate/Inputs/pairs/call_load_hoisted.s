.text
.globl f
.type f,@function
f:
{ allocframe(#8) }
{ r1 = memw(r0+#0) }
{ memw(r29+#0) = r1 }
{ call g }
{ r0 = memw(r29+#0) }
{ dealloc_return }
.size f, .-f

.text
.globl f
.type f,@function
f:
{ allocframe(#8) }
{ r1 = memw(##x) }
{ memw(r29+#0) = r1 }
{ r0 = ##x }
{ call g }
{ r0 = memw(r29+#0) }
{ dealloc_return }
.size f, .-f

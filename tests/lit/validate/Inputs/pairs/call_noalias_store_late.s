.text
.globl f
.type f,@function
f:
{ allocframe(#8) }
{ memw(r29+#0) = r0 }
{ call g }
{ r0 = memw(r29+#0) }
{ call h }
{ dealloc_return }
.size f, .-f

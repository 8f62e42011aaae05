.text
.globl f
.type f,@function
f:
{ allocframe(#8) }
{ memw(r29+#0) = r0 }
{ call g }
{ r0 = memw(r29+#0) }
{ r0 = memw(r0+#4) }
{ r0 = #0 }
{ dealloc_return }
.size f, .-f

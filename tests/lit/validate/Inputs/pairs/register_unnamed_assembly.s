.text
.globl f
.type f,@function
.p2align 4
f:
{ allocframe(#8) }
{ memw(r29+#0) = r19 }
{ r19 = r0 }
{ call g }
{ r0 = r19; r19 = memw(r29+#0) }
{ dealloc_return }
.size f, .-f

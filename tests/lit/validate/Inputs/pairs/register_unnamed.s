.text
.globl f
.type f,@function
.p2align 4
f:
{ allocframe(#8) }
{ memw(r29+#0) = r18 }
{ r18 = r0 }
{ call g }
{ r0 = r18; r18 = memw(r29+#0) }
{ dealloc_return }
.size f, .-f

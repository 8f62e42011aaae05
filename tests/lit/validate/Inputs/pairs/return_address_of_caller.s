.text
.globl f
.type f,@function
.p2align 4
f:
{ allocframe(#0) }
{ r0 = memw(r30+#0) }
{ r0 = memw(r0+#4) }
{ dealloc_return }
.size f, .-f

.text
.globl f
.type f,@function
.p2align 4
f:
{ allocframe(#8) }
{ r1 = add(r29,#4) }
{ call frexpf }
{ r0 = memw(r29+#4) }
{ dealloc_return }
.size f, .-f

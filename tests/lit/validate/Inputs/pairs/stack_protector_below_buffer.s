.text
.globl f
.type f,@function
.p2align 4
f:
{ allocframe(#24) }
{ r1 = memw(##__stack_chk_guard) }
{ memw(r29+#0) = r1 }
{ r0 = add(r29,#8) }
{ call g }
{ r1 = memw(##__stack_chk_guard) }
{ r2 = memw(r29+#0) }
{ p0 = cmp.eq(r1,r2) }
{ if (!p0) jump:nt .F }
{ dealloc_return }
.F:
{ call __stack_chk_fail }
.size f, .-f

.text
.globl f
.type f,@function
.p2align 4
f:
{ allocframe(#8) }
{ memd(r29+#0) = r19:18 }
{ r18 = r0 }
{ call g }
{ r0 = r18; r19:18 = memd(r29+#0) }
{ dealloc_return }
.size f, .-f

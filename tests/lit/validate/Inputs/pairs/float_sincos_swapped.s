.text
.globl f
.type f,@function
.p2align 4
f:
{ allocframe(#8) }
{ r2 = r29; r1 = add(r29,#4) }
{ call sincosf }
{ r1:0 = memd(r29+#0) }
{ dealloc_return }
.size f, .-f

.text
.globl f
.type f,@function
f:
{ allocframe(#8) }
{ memd(r29+#0) = r1:0 }
{ call g }
{ r3:2 = memd(r29+#0) }
{ memw(r2+#0) = #0 }
{ r0 = memw(r3+#0) }
{ dealloc_return }
.size f, .-f

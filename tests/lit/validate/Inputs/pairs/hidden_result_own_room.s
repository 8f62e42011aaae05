.text
.globl f
.type f,@function
f:
{ allocframe(#16) }
{ r0 = r29 }
{ call g }
{ r1:0 = memd(r29+#8) }
{ dealloc_return }
.size f, .-f

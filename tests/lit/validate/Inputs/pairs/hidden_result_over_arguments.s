.text
.globl f
.type f,@function
f:
{ allocframe(#32) }
{ memd(r29+#0) = r1:0 }
{ r0 = r29 }
{ call g }
{ r0 = #0 }
{ dealloc_return }
.size f, .-f

.text
.globl f
.type f,@function
f:
{ allocframe(#8) }
{ call g }
{ call g }
{ memw(r29+#0) = #1 }
{ r0 = r29 }
{ call h }
{ dealloc_return }
.size f, .-f

.text
.globl f
.type f,@function
f:
{ allocframe(#0) }
{ memw(r0+#0) = #1 }
{ call g }
{ r0 = #1 }
{ dealloc_return }
.size f, .-f

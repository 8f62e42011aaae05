.text
.globl f
.type f,@function
f:
{ allocframe(#8) }
{ memw(r29+#0) = r1 }
{ call __extendhfsf2 }
{ memw(r29+#4) = r0 }
{ r0 = memw(r29+#0) }
{ call __extendhfsf2 }
{ r1 = memw(r29+#4) }
{ r2 = ##0x33800000 }
{ r2 += sfmpy(r1,r0) }
{ r0 = r2 }
{ call __truncsfhf2 }
{ dealloc_return }
.size f, .-f

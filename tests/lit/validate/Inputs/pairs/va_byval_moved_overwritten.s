.text
.globl f
.type f,@function
.p2align 4
f:
{ r29 = add(r29,#-8) }
{ r7:6 = memd(r29+#8) }
{ memd(r29+#0) = r7:6; r0 = add(r29,#8) }
{ memd(r29+#8) = r5:4 }
{ allocframe(#0) }
{ call g }
{ deallocframe }
{ r29 = add(r29,#8); jumpr r31 }
.size f, .-f

.text
.globl f
.type f,@function
.p2align 4
f:
{ r29 = add(r29,#-8) }
{ memw(r29+#0) = r31 }
{ call g }
{ r31 = memw(r29+#0) }
{ r29 = add(r29,#8) }
{ jumpr r31 }
.size f, .-f

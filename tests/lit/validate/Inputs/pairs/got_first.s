.text
.globl f
.type f,@function
f:
{ r0 = add(pc,##_GLOBAL_OFFSET_TABLE_@PCREL) }
{ r1 = add(r0,##a@GOT) }
{ r0 = memw(r0+#0) }
{ jumpr r31 }
.size f, .-f

.text
.globl f
.type f,@function
f:
{ r0 = add(pc,##_GLOBAL_OFFSET_TABLE_@PCREL) }
{ r1 = add(r0,##a@GOT) }
{ r2 = add(r0,##b@GOT) }
{ r0 = memw(r1+#4) }
{ jumpr r31 }
.size f, .-f

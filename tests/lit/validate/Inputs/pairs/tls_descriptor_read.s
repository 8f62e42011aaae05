.text
.globl f
.type f,@function
f:
{ r0 = add(pc,##_GLOBAL_OFFSET_TABLE_@PCREL) }
{ r0 = memw(r0+##t@GDGOT) }
{ jumpr r31 }
.size f, .-f

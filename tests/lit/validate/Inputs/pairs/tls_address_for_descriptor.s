.text
.globl f
.type f,@function
f:
{ allocframe(#0) }
{ r0 = add(pc,##_GLOBAL_OFFSET_TABLE_@PCREL) }
{ r0 = add(r0,##t@GOT) }
{ call __tls_get_addr }
{ dealloc_return }
.size f, .-f

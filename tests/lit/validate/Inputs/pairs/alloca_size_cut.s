.text
.globl f
.type f,@function
.p2align 4
f:
{ allocframe(#0) }
{ r0 = add(r0,#7) }
{ r0 = and(r0,##0xfffff8) }
{ r29 = sub(r29,r0) }
{ r0 = r29 }
{ call g }
{ dealloc_return }
.size f, .-f

.text
.globl f
.type f,@function
.p2align 4
f:
{ allocframe(#16) }
{ call __save_r16_through_r19 }
{ r16 = r0 }
{ call g }
{ r0 = r16 }
{ jump __restore_r16_through_r19_and_deallocframe }
.size f, .-f

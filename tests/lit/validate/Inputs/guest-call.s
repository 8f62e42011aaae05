// Returns its argument, after it has asked for the folder made-by-guest.
.globl f
.type f,@function
f:
{ r7 = r0 }
{ r0 = #-100; r1 = ##path }
{ r2 = #493; r6 = #34 }
{ trap0(#1) }
{ r0 = r7; jumpr r31 }
.size f, .-f
.section .rodata
path: .string "made-by-guest"

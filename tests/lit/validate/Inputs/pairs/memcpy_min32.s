.text
.globl f
.type f,@function
.p2align 4
f:
{ r2 = #24 }
{ jump __hexagon_memcpy_likely_aligned_min32bytes_mult8bytes }
.size f, .-f

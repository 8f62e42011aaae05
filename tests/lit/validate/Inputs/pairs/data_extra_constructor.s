.text
.globl f
.type f,@function
f:
{ jumpr r31 }
.size f, .-f
.section .init_array,"aw",@init_array
.word f

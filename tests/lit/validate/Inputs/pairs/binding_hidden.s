.file "f.ll"
.text
.globl f
.type f,@function
f:
{ jumpr r31 }
.size f, .-f
.hidden f

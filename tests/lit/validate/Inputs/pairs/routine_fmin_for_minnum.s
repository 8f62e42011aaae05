.text
.globl f
.type f,@function
f:
{ jump fminf }
.size f, .-f

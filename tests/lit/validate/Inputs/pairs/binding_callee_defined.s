.text
.globl f
.type f,@function
f:
{ jump g }
.size f, .-f
.type g,@function
g: { jumpr r31 }

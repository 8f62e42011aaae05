.text
.globl f
.type f,@function
f:
{ jumpr r31 }
.size f, .-f
.globl g
.type g,@function
.set g, f

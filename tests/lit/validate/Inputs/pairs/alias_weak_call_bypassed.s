.text
.globl f
.type f,@function
f:
{ jump g }
.size f, .-f
.globl g
.type g,@function
g: { jumpr r31 }
.size g,4
.weak a
.set a, g

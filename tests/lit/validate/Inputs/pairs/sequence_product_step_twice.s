.text
.globl f
.type f,@function
f:
{ r5:4 = dfmpyfix(r1:0,r3:2) }
{ r3:2 = dfmpyfix(r3:2,r1:0) }
{ r1:0 = dfmpyll(r5:4,r3:2) }
{ r1:0 += dfmpylh(r5:4,r3:2) }
{ r1:0 += dfmpylh(r5:4,r3:2) }
{ r1:0 += dfmpyhh(r5:4,r3:2) }
{ jumpr r31 }
.size f, .-f

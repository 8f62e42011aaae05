.text
.globl f
.type f,@function
f:
{ r2 = ##0x3f800000 }
{ r3,p0 = sfrecipa(r0,r1) }
{ r4 = sffixupd(r0,r1) }
{ r0 = sffixupn(r0,r1) }
{ r5 = r2 }
{ r5 -= sfmpy(r4,r3):lib }
{ r1 = #0 }
{ r3 += sfmpy(r5,r3):lib }
{ r2 -= sfmpy(r4,r3):lib }
{ r1 += sfmpy(r0,r3):lib }
{ r3 += sfmpy(r2,r3):lib }
{ r5 = r0 }
{ r5 -= sfmpy(r4,r1):lib }
{ r1 += sfmpy(r5,r3):lib }
{ r0 -= sfmpy(r1,r4):lib }
{ r1 += sfmpy(r0,r3,p0):scale }
{ r0 = r1 }
{ jumpr r31 }
.size f, .-f

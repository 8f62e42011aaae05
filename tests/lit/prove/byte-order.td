// A target's namespace gives its byte order.
// RUN: %exits 1 backstop prove -j1 --no-cache --all %s -I %S/Inputs | FileCheck %s --check-prefix=LITTLE
// RUN: sed 's/"Toy"/"Lanai"/' %S/Inputs/toy.td > %t.big.td && sed '/^include/d' %s >> %t.big.td
// RUN: %exits 1 backstop prove -j1 --no-cache --all %t.big.td | FileCheck %s --check-prefix=BIG
// RUN: sed 's/"Lanai"/"Mips"/' %t.big.td > %t.either.td
// RUN: %exits 3 backstop prove -j1 --no-cache --all %t.either.td | FileCheck %s --check-prefix=EITHER
include "toy.td"

def simple16 : PatFrag<(ops node:$p), (zextloadi16 node:$p), [{ return cast<LoadSDNode>(N)->isSimple(); }]>;
def LDB : Unary<zextloadi8, W, W>;
def LDW : Unary<load, W, W>;
def TO_WORD : Unary<bitconvert, W, V>;

// LITTLE: low_first: proved
// BIG:    low_first: refuted
// EITHER: low_first: unknown: it depends on the target's byte order
def low_first : Pat<(i32 (simple16 W:$p)), (OR (LDB $p), (SHLI (LDB (ADDI $p, 1)), 8))>;
// LITTLE: high_first: refuted
// BIG:    high_first: proved
// EITHER: high_first: unknown
def high_first : Pat<(i32 (simple16 W:$p)), (OR (SHLI (LDB $p), 8), (LDB (ADDI $p, 1)))>;
// EITHER: whole: proved
def whole : Pat<(i32 (load (add W:$p, 4))), (LDW (ADDI $p, 4))>;
// LITTLE: lane: proved
// BIG:    lane: unsupported
def lane : Pat<(i32 (zext (i16 (extractelt V:$v, (i32 0))))), (ANDI (TO_WORD $v), 65535)>;

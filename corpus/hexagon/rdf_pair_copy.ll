; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; expect: LLVM 22: refuted: wrong code from the pass 'hexagon-rdf-opt'
; expect: native 0: passes
; RUN: backstop replay %s
; counterexample: {"arguments": {"a": "0x0000000000000000", "b": "0x0000000000000000", "c": "0x0", "d": "0x0", "e": "0x2009c000"}, "registers": {"r4": "0x2f923726", "r5": "0xab91e914"}, "expected": "0x0000000000000001", "actual": "0x0000000000000000"}

; The copy of %a is changed in one half, and then taken to be %a still.
define i64 @f(i64 %a, i64 %b, i1 %c, i1 %d, ptr %e) {
entry:
  %v1 = xor i64 %a, 1
  br i1 %d, label %block1, label %block2

block1:
  br i1 %c, label %block1, label %block2

block2:
  %v2 = phi i64 [ %b, %block1 ], [ %v1, %entry ]
  store i64 %v1, ptr %e, align 8
  ret i64 %v2
}

; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: LLVM 16: refuted: wrong code in the lowering of a funnel shift
; expect: LLVM 19: refuted: wrong code in the lowering of a funnel shift
; expect: LLVM 22: refuted: wrong code in the lowering of a funnel shift
; expect: native 0: passes
; RUN: backstop replay %s
; counterexample: {"arguments": {"a": "0x00000000", "b": "0xfffffffd", "n": "0xffffffe2"}, "expected": "0x00000003", "actual": "0x00000000"}

; The variable amount is not reduced modulo 32.
define i32 @f(i32 %a, i32 %b, i32 %n) {
  %r = call i32 @llvm.fshl.i32(i32 %a, i32 %b, i32 %n)
  ret i32 %r
}

declare i32 @llvm.fshl.i32(i32, i32, i32)

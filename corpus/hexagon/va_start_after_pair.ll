; backstop-format: 2
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: LLVM 16: refuted: wrong code in the lowering of llvm.va_start
; expect: LLVM 19: refuted: wrong code in the lowering of llvm.va_start
; expect: LLVM 22: refuted: wrong code in the lowering of llvm.va_start
; expect: native 0: passes
; RUN: backstop replay %s
; counterexample: {"arguments": {"list": "0x200bf000", "b": "0x00000000", "c": "0x00000000", "d": "0x00000000", "e": "0x00000000", "pair": "0x0000000000000000"}, "address": "0x200bf004", "expected": "0x7000123c", "actual": "0x70001240"}

; Callers skip r5 for the pair that goes on the stack, but the list starts with it.
target triple = "hexagon-unknown-linux-musl"

define void @f(ptr %list, i32 %b, i32 %c, i32 %d, i32 %e, i64 %pair, ...) {
  call void @llvm.va_start.p0(ptr %list)
  ret void
}

declare void @llvm.va_start.p0(ptr)

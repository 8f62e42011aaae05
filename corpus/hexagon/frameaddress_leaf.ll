; backstop-format: 2
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: LLVM 16: refuted: wrong code in the lowering of llvm.frameaddress
; expect: LLVM 19: refuted: wrong code in the lowering of llvm.frameaddress
; expect: LLVM 22: refuted: wrong code in the lowering of llvm.frameaddress
; expect: native 0: passes
; RUN: backstop replay %s
; counterexample: {"arguments": {}, "expected": "0x70001230", "actual": "0x5700f6d7"}

; A function with no call gets no frame, so this gives its caller's frame address.
target triple = "hexagon-unknown-linux-musl"

define ptr @f() {
  %r = call ptr @llvm.frameaddress.p0(i32 0)
  ret ptr %r
}

declare ptr @llvm.frameaddress.p0(i32)

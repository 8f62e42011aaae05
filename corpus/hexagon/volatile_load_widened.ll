; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; backend: LLVM 22.1.8
; function: f
; verdict: refuted
; reason: the number of volatile accesses that match the IR's, in order: expected 0x00002, got 0x00001
; signature: wrong volatile access
; counterexample: {"arguments": {}, "memory": [{"address": "@g+4", "bytes": "00 00 00 00", "after_calls": 0}, {"address": "@g", "bytes": "00 00 00 00", "after_calls": 0}], "expected": "0x00002", "actual": "0x00001"}
; qemu: not observable
; llc: llc-22 -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2 -hexagon-small-data-threshold=0 %s
; cause: the pass 'hexagon-widen-loads', by -opt-bisect-limit; -disable-load-widen avoids it; at -O1 -O2 -O3
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; expect: LLVM 22: refuted: wrong volatile access from the pass 'hexagon-widen-loads'
; expect: native 0: passes
; RUN: backstop replay %s

; The same bug as volatile_store_widened.
target triple = "hexagon-unknown-linux-musl"

@g = global [8 x i8] zeroinitializer, align 8

define float @f() {
  %v1 = load volatile float, ptr getelementptr (i8, ptr @g, i32 4), align 4
  %v2 = load volatile float, ptr @g, align 4
  %v3 = load float, ptr getelementptr (i8, ptr @g, i32 4), align 4
  ret float %v3
}

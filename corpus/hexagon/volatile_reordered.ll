; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv62 -O2 -relocation-model=pic
; backend: LLVM 22.1.8
; function: f
; verdict: refuted
; reason: the number of volatile accesses that match the IR's, in order: expected 0x00002, got 0x00001
; signature: wrong volatile access
; counterexample: {"arguments": {"a": "0x00000000", "b": "0x00000000"}, "memory": [{"address": "@g", "bytes": "00 00 00 00", "after_calls": 0}], "expected": "0x00002", "actual": "0x00001"}
; qemu: not observable
; llc: llc-22 -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv62 -O2 -relocation-model=pic -hexagon-small-data-threshold=0 %s
; cause: the pass 'hexagon-packetizer', by -opt-bisect-limit; -disable-packetizer avoids it; at -O1 -O2 -O3
; expect: LLVM 16: refuted: wrong volatile access after the pass 'hexagon-packetizer'
; expect: LLVM 19: refuted: wrong volatile access after the pass 'hexagon-packetizer'
; expect: LLVM 22: refuted: wrong volatile access from the pass 'hexagon-packetizer'
; expect: native 0: passes
; RUN: backstop replay %s

; A volatile load shares a packet with the volatile store before it, and so happens first.
target triple = "hexagon-unknown-linux-musl"

@g = global [32 x i32] zeroinitializer, align 8
@g1 = external global [64 x i32], align 8

define void @f(float %a, float %b) {
  store float %a, ptr getelementptr (i32, ptr @g, i32 20), align 4
  store volatile float %b, ptr @g1, align 4
  %v1 = load volatile i32, ptr @g, align 4
  ret void
}

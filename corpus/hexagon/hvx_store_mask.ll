; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -mattr=+hvxv67,+hvx-length128b -O2
; backend: LLVM 22.1.8
; function: f
; verdict: refuted
; reason: memory at the return, at @g: expected 0x05414541c5705744, got 0x00ff000000ff0000
; signature: wrong memory
; counterexample: {"arguments": {"a": "0x01000900"}, "memory": [{"address": "@g+896", "bytes": "00 00 00 00 01 00 00 00 00 00 00 00 02 00 00 00 00 80 0b 20 02 00 00 00 02 00 00 00 01 00 00 00 00 00 00 00 00 00 00 00 54 3f ea e3 02 00 00 00 02 00 00 00 02 00 00 00 00 00 00 00 15 4c c9 ea 01 00 00 00 00 00 00 00 00 00 00 00 01 00 00 00 01 00 00 00 02 00 00 00 00 00 00 00 01 00 00 00 01 00 00 00 00 00 00 00 00 00 00 00 01 00 00 00 02 00 00 00 02 00 00 00 00 00 00 00 00 00 00 00", "after_calls": 0}], "address": "@g", "expected": "0x05414541c5705744", "actual": "0x00ff000000ff0000"}
; qemu: confirmed
; llc: llc-22 -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -mattr=+hvxv67,+hvx-length128b -O2 -hexagon-small-data-threshold=0 %s
; cause: the pass 'hexagon-vc', by -opt-bisect-limit; -hexagon-vector-combine=false avoids it; at -O1 -O2 -O3
; expect: LLVM 16: crashed: Cannot select: ch = store
; expect: LLVM 19: refuted: wrong code for store <64 x i1>
; expect: LLVM 22: refuted: wrong code from the pass 'hexagon-vc': a mask in memory
; expect: native 0: passes
; RUN: backstop replay %s

; The pass that aligns vector accesses stores the mask with a byte for each lane, not a bit.
target triple = "hexagon-unknown-linux-musl"

@g = global [1024 x i32] zeroinitializer, align 128

define void @f(ptr %a) {
  %v1 = load <64 x i16>, ptr %a, align 128
  %v2 = icmp ne <64 x i16> zeroinitializer, %v1
  store <64 x i1> %v2, ptr @g, align 8
  store <64 x i16> zeroinitializer, ptr getelementptr (i32, ptr @g, i32 128), align 128
  ret void
}

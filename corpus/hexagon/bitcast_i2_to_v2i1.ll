; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; backend: LLVM 22.1.8
; function: f
; verdict: refuted
; reason: the result: expected <0x00000000, 0xffffffff>, got <0x0000ff00, 0x00000000>
; signature: wrong result
; counterexample: {"arguments": {"a": "0x2"}, "expected": "<0x00000000, 0xffffffff>", "actual": "<0x0000ff00, 0x00000000>"}
; qemu: confirmed
; llc: llc-22 -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2 -hexagon-small-data-threshold=0 %s
; cause: lowering, selection or another pass that always runs; it selects A2_andir C2_tfrrp C2_mask; at -O0 -O1 -O2 -O3
; expect: LLVM 16: refuted: wrong code in the lowering of a mask as bits
; expect: LLVM 19: refuted: wrong code in the lowering of a mask as bits
; expect: LLVM 22: refuted: wrong code in the lowering of a mask as bits
; expect: native 0: passes
; RUN: backstop replay %s

; The cast goes through memory, so this is the same bug as load_v4i1_packed.
target triple = "hexagon-unknown-linux-musl"

define <2 x i32> @f(i2 %a) {
  %v1 = bitcast i2 %a to <2 x i1>
  %v2 = sext <2 x i1> %v1 to <2 x i32>
  ret <2 x i32> %v2
}

; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -mattr=+hvx-length128b -O0
; backend: LLVM 22.1.8
; function: f
; verdict: refuted
; reason: memory at the return, at 0x20056060: expected 0xffffffff00000000, got 0xffffffffffffff00
; signature: wrong memory
; counterexample: {"arguments": {"a": "0x200f6000", "b": "0x20056000"}, "memory": [{"address": "@g+32", "bytes": "05 00 00 00 02 00 00 00 03 00 00 00 00 d0 0c 20 01 00 00 00 00 00 80 3f 00 00 00 00 05 00 00 00 00 00 00 00 05 00 00 00 01 00 00 00 02 00 00 00 05 00 00 00 04 00 00 00 00 00 00 00 00 00 80 3f 02 00 00 00 03 00 00 00 00 00 00 00 03 00 00 00 04 00 00 00 02 00 00 00 04 00 00 00 04 00 00 00 05 00 00 00 05 00 00 00 01 00 00 00 03 00 00 00 05 00 00 00 04 00 00 00 05 00 00 00 01 00 00 00", "after_calls": 0}, {"address": "0x200f6000", "bytes": "00 00 00 00 02 00 00 00 01 00 00 00 04 00 00 00 02 00 00 00 04 00 00 00 41 36 69 b8 02 00 00 00 03 00 00 00 00 f0 06 20 02 00 00 00 01 00 00 00 05 00 00 00 03 00 00 00 01 00 00 00 03 00 00 00 02 00 00 00 01 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 20 0b 20 01 00 00 00 6c b4 d0 44 05 00 00 00 05 00 00 00 05 00 00 00 04 00 00 00 05 00 00 00 d0 a7 db 03 00 00 00 00 00 c0 05 20", "after_calls": 0}], "address": "0x20056060", "expected": "0xffffffff00000000", "actual": "0xffffffffffffff00"}
; qemu: confirmed
; llc: llc-22 -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -mattr=+hvx-length128b -O0 -hexagon-small-data-threshold=0 %s
; cause: lowering, selection or another pass that always runs; it selects A2_tfrsi V6_vL32Ub_ai V6_veqw V6_vandqrt V6_vror V6_extractw S2_insert V6_vinsertwr V6_vandvrt V6_vS32b_ai; at -O0 -O1 -O2 -O3
; expect: LLVM 16: refuted: wrong code in the lowering of insertelement of an HVX mask
; expect: LLVM 19: refuted: wrong code in the lowering of insertelement of an HVX mask
; expect: LLVM 22: refuted: wrong code in the lowering of insertelement of an HVX mask
; expect: native 0: passes
; RUN: backstop replay %s

; Only the first of the lane's four mask bits is replaced.
target triple = "hexagon-unknown-linux-musl"

@g = global [256 x i32] zeroinitializer, align 8

define void @f(ptr %a, ptr %b) {
  %v1 = load <32 x i32>, ptr getelementptr (i32, ptr @g, i32 8), align 8
  %v2 = load <32 x i32>, ptr %a, align 1
  %v3 = icmp eq <32 x i32> %v1, %v2
  %v4 = insertelement <32 x i1> %v3, i1 false, i32 24
  %v5 = sext <32 x i1> %v4 to <32 x i32>
  store <32 x i32> %v5, ptr %b, align 128
  ret void
}

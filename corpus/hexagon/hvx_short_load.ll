; backstop-format: 2
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -mattr=+hvx-length128b -O2
; expect: LLVM 16: refuted: forbidden access for load <16 x i32>
; expect: LLVM 19: refuted: forbidden access for load <16 x i32>
; expect: LLVM 22: refuted: forbidden access in the lowering of an HVX access: a load that the IR does not make
; expect: native 0: passes
; RUN: backstop replay %s
; counterexample: {"arguments": {"a": "0x200bf000", "b": "0x200b9000"}, "memory": [{"address": "0x200bf000", "bytes": "00 f0 09 20 00 70 08 20 00 70 02 20 00 f0 06 20 00 00 0d 20 00 50 09 20 00 00 04 20 00 40 0c 20 00 d0 09 20 00 a0 04 20 00 b0 00 20 00 c0 0e 20 00 00 00 00 00 d0 07 20 00 d0 0d 20 00 d0 03 20", "after_calls": 0}], "address": "0x200bf040"}

; Half a vector is loaded with vmemu, which reads a whole one, and may reach the next page.
target triple = "hexagon-unknown-linux-musl"

define void @f(ptr %a, ptr %b) {
  %x = load <16 x i32>, ptr %a, align 64
  store <16 x i32> %x, ptr %b, align 128
  ret void
}

; backstop-format: 2
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -mattr=+hvxv67,+hvx-length128b -O2
; expect: LLVM 16: refuted: wrong code for llvm.smul.fix.v32i32
; expect: LLVM 19: refuted: wrong code for llvm.smul.fix.v32i32
; expect: LLVM 22: refuted: wrong code in the lowering of llvm.smul.fix of an HVX vector
; expect: native 0: passes
; RUN: backstop replay %s
; counterexample: {"arguments": {"a": "0x200bf000", "b": "0x200b9000"}, "memory": [{"address": "0x200b9000", "bytes": "00 d0 09 20 00 50 05 20 00 a0 07 20 00 70 03 20 02 00 00 00 00 00 00 40 00 d0 0e 20 00 70 01 20 7a c1 ef cb 00 20 08 20 00 90 0c 20 00 e0 0b 20 00 00 80 3f 00 a0 09 20 00 90 0f 20 88 94 0a 03 00 f0 0c 20 00 00 01 20 00 00 00 00 00 80 03 20 00 a0 06 20 00 00 08 20 00 70 01 20 00 00 03 20 00 10 0a 20 00 80 06 20 00 60 01 20 00 c0 04 20 00 00 00 00 00 20 08 20 00 d0 08 20 00 a0 06 20", "after_calls": 0}], "address": "0x200bf020", "expected": "0x00008020ffff2fbf", "actual": "0x0000802000032fbf"}

; A fixed-point product of HVX words is wrong for a negative operand.
target triple = "hexagon-unknown-linux-musl"

define void @f(ptr %a, ptr %b) {
  %x = load <32 x i32>, ptr %b, align 128
  %r = call <32 x i32> @llvm.smul.fix.v32i32(<32 x i32> %x, <32 x i32> splat (i32 1), i32 14)
  store <32 x i32> %r, ptr %a, align 128
  ret void
}

declare <32 x i32> @llvm.smul.fix.v32i32(<32 x i32>, <32 x i32>, i32)

; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; backend: LLVM 22.1.8
; function: f
; verdict: refuted
; reason: memory at the return, at 0x200dc000: expected 0xffffffff, got 0x00000000
; signature: wrong memory
; counterexample: {"arguments": {"a": "<0x0000000000000000, 0x0000000000000000, 0x0000000000000000, 0x0000000000000000>", "b": "<0x00, 0x00, 0x00, 0x00>", "c": "<0x0000000000000000, 0x0000000000000000, 0x0000000000000000, 0x0000000000000000>", "d": "0x200dc000"}, "address": "0x200dc000", "expected": "0xffffffff", "actual": "0x00000000"}
; qemu: confirmed
; llc: llc-22 -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2 -hexagon-small-data-threshold=0 %s
; cause: the pass 'pipeliner', by -opt-bisect-limit; -enable-pipeliner=false avoids it; at -O2 -O3
; expect: LLVM 16: crashed: Cannot select: v4i1 = HexagonISD::PTRUE
; expect: LLVM 19: crashed: Cannot select: v4i1 = HexagonISD::PTRUE
; expect: LLVM 22: refuted: wrong code from the pass 'pipeliner'
; expect: native 0: passes
; RUN: backstop replay %s

; The epilogue takes a phi's value from the wrong iteration, as in swp_carry_epilog.
target triple = "hexagon-unknown-linux-musl"

define void @f(<4 x i64> %a, <4 x i8> %b, <4 x i64> %c, ptr %d) {
entry:
  %v1 = icmp ne <4 x i8> %b, zeroinitializer
  br label %block1

block1:
  %v2 = phi i32 [ 0, %entry ], [ %v8, %block1 ]
  %v3 = phi <4 x i1> [ %v1, %entry ], [ %v6, %block1 ]
  %v4 = icmp ne <4 x i64> %c, zeroinitializer
  %v5 = or <4 x i1> %v3, %v4
  %v6 = icmp eq <4 x i64> %a, %a
  %v7 = sext <4 x i1> %v5 to <4 x i8>
  store <4 x i8> %v7, ptr %d, align 4
  %v8 = add i32 %v2, 1
  %v9 = icmp slt i32 %v8, 2
  br i1 %v9, label %block1, label %block2

block2:
  ret void
}

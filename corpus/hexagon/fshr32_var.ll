; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O0
; backend: LLVM 22.1.8
; function: f
; verdict: refuted
; reason: the result: expected 0x0e3d00a8, got 0x00000000
; signature: wrong result
; counterexample: {"arguments": {"a": "0xc1c7a015", "b": "0xfffffffd"}, "expected": "0x0e3d00a8", "actual": "0x00000000"}
; qemu: confirmed
; llc: llc-22 -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O0 -hexagon-small-data-threshold=0 %s
; cause: lowering, selection or another pass that always runs; it selects A2_tfrsi S2_lsr_r_p; at -O0 -O1 -O2 -O3
; expect: LLVM 16: refuted: wrong code in the lowering of a funnel shift
; expect: LLVM 19: refuted: wrong code in the lowering of a funnel shift
; expect: LLVM 22: refuted: wrong code in the lowering of a funnel shift
; expect: native 0: passes
; RUN: backstop replay %s

; The same bug as fshl32_var.
target triple = "hexagon-unknown-linux-musl"

declare i32 @llvm.fshr.i32(i32, i32, i32)

define i32 @f(i32 %a, i32 %b) {
  %v1 = call i32 @llvm.fshr.i32(i32 %a, i32 0, i32 %b)
  ret i32 %v1
}

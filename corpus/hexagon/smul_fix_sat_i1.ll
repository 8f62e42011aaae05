; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; backend: LLVM 22.1.8
; function: f
; verdict: refuted
; reason: the result: expected 0x0, got 0x1
; signature: wrong result
; counterexample: {"arguments": {"a": "0x1"}, "expected": "0x0", "actual": "0x1"}
; qemu: confirmed
; llc: llc-22 -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2 -hexagon-small-data-threshold=0 %s
; cause: lowering, selection or another pass that always runs; at -O0 -O1 -O2 -O3
; expect: LLVM 16: refuted: wrong code in the lowering of llvm.smul.fix.sat of i1
; expect: LLVM 19: refuted: wrong code in the lowering of llvm.smul.fix.sat of i1
; expect: LLVM 22: refuted: wrong code in the lowering of llvm.smul.fix.sat of i1
; expect: native 0: passes
; RUN: backstop replay %s

; In i1, -1 times -1 saturates to 0. The code returns %a.
target triple = "hexagon-unknown-linux-musl"

declare i1 @llvm.smul.fix.sat.i1(i1, i1, i32 immarg)

define i1 @f(i1 %a) {
  %v1 = call i1 @llvm.smul.fix.sat.i1(i1 %a, i1 true, i32 0)
  ret i1 %v1
}

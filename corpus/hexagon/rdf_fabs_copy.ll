; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; expect: LLVM 22: refuted: wrong code from the pass 'hexagon-rdf-opt'
; expect: native 0: passes
; RUN: backstop replay %s
; counterexample: {"arguments": {"a": "0xc000000000000000", "b": "0x00000000", "c": "0x4008000000000000", "d": "0x200fe000"}, "address": "0x200fe000", "expected": "0x4031000000000000", "actual": "0x4014000000000000"}

; The addition reads %a in place of its copy, whose sign was cleared.
declare double @llvm.fabs.f64(double)

declare double @llvm.fma.f64(double, double, double)

define void @f(double %a, i32 %b, double %c, ptr %d) {
  %v1 = call double @llvm.fabs.f64(double %a)
  %v2 = fadd double %v1, %c
  %v3 = call double @llvm.fma.f64(double %v2, double %c, double %v1)
  store double %v3, ptr %d, align 8
  ret void
}

; The spills reach several pages below the stack pointer's first place. That is no fault.
; RUN: backstop validate %s -O0 --mattr +hvxv68,+hvx-length128b | FileCheck %s
; CHECK: f: proved
target triple = "hexagon-unknown-linux-musl"

define void @f(ptr %a, ptr %b) {
  %v = load <32 x float>, ptr %a, align 128
  %r = call <32 x float> @llvm.nearbyint.v32f32(<32 x float> %v)
  store <32 x float> %r, ptr %b, align 128
  ret void
}

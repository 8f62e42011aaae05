; backstop-format: 1
; flags: -mtriple=r600-- -mcpu=redwood -O2
; backend: LLVM 22.1.8
; function: f
; verdict: crashed
; reason: signal 11 in llvm::VirtRegAuxInfo::isRematerializable, Greedy Register Allocator
; signature: signal 11 in llvm::VirtRegAuxInfo::isRematerializable, Greedy Register Allocator
; llc: llc-22 -mtriple=r600-- -mcpu=redwood -O2 %s
; cause: the pass 'machine-scheduler', by -opt-bisect-limit; -enable-misched=false avoids it; at -O1 -O2 -O3
; expect: LLVM 16: undecided
; expect: LLVM 19: undecided
; expect: LLVM 22: crashed: signal 11 in llvm::VirtRegAuxInfo::isRematerializable, Greedy Register Allocator
; RUN: backstop replay %s

; The register allocator dies on a stream output of a vector that was indexed. LLVM 16 and 19 run out of
; registers.
target triple = "r600--"

declare void @llvm.r600.store.stream.output(<4 x float>, i32, i32, i32)

define amdgpu_vs void @f(<4 x i32> inreg %a, <4 x i32> inreg %b) {
  %v1 = extractelement <4 x i32> %b, i32 0
  %v2 = extractelement <4 x i32> %a, i32 0
  %v3 = bitcast i32 %v2 to float
  %v4 = insertelement <4 x float> splat (float 1.000000e+00), float 0.000000e+00, i32 %v1
  %v5 = insertelement <4 x float> %v4, float %v3, i32 0
  call void @llvm.r600.store.stream.output(<4 x float> %v5, i32 0, i32 0, i32 0)
  ret void
}

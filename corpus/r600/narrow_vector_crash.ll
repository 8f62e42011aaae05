; backstop-format: 1
; flags: -mtriple=r600-- -mcpu=redwood -O2
; backend: LLVM 22.1.8
; function: f
; verdict: crashed
; reason: signal 11 in llvm::MachineRegisterInfo::constrainRegClass, R600 instruction selection
; signature: signal 11 in llvm::MachineRegisterInfo::constrainRegClass, R600 instruction selection
; llc: llc-22 -mtriple=r600-- -mcpu=redwood -O2 %s
; cause: the pass 'Unnamed pass: implement Pass::getPassName()', by -opt-bisect-limit; at -O1 -O2 -O3
; expect: LLVM 16: refuted
; expect: LLVM 19: crashed: signal 11 in llvm::MCRegisterInfo::getCachedAliasesOf, Peephole Optimizations
; expect: LLVM 22: crashed: signal 11 in llvm::MachineRegisterInfo::constrainRegClass, R600 instruction selection
; expect: native 0: passes
; RUN: backstop replay %s

; Narrow vectors that go through private memory break instruction selection. Likely the same bug as
; store_dropped.
target triple = "r600--"

define amdgpu_kernel void @f(i8 %a, ptr addrspace(1) %b, ptr addrspace(1) %c, i32 %d) {
  %v1 = insertelement <8 x i8> zeroinitializer, i8 %a, i32 %d
  store <8 x i8> %v1, ptr addrspace(1) %b, align 8
  store <8 x i8> zeroinitializer, ptr addrspace(1) %c, align 8
  ret void
}

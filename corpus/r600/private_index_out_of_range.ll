; backstop-format: 1
; flags: -mtriple=r600-- -mcpu=redwood -O2
; expect: LLVM 16: undecided
; expect: LLVM 19: crashed: signal 11 in llvm::MachineRegisterInfo::addRegOperandToUseList, Post-RA pseudo instruction expansion pass
; expect: LLVM 22: crashed: signal 11 in llvm::MachineRegisterInfo::addRegOperandToUseList, Post-RA pseudo instruction expansion pass
; expect: native 0: undecided
; RUN: backstop replay %s

; The load is undefined, but might never run. Its register does not exist.
declare void @llvm.r600.store.stream.output(<4 x float>, i32, i32, i32)

define amdgpu_vs void @f() {
  %v1 = alloca [2 x i32], align 8, addrspace(5)
  store volatile i32 0, ptr addrspace(5) %v1, align 4
  %v2 = getelementptr [4 x i32], ptr addrspace(5) %v1, i32 19962
  %v3 = load float, ptr addrspace(5) %v2, align 4
  %v4 = insertelement <4 x float> zeroinitializer, float %v3, i32 0
  call void @llvm.r600.store.stream.output(<4 x float> %v4, i32 0, i32 0, i32 0)
  ret void
}

; backstop-format: 1
; flags: -mtriple=r600 -mcpu=redwood -O2
; expect: LLVM 16: crashed: signal 11 in llvm::MachineRegisterInfo::freezeReservedRegs, Finalize ISel and expand pseudo-instructions
; expect: LLVM 19: crashed: signal 11 in llvm::MCRegisterInfo::getCachedAliasesOf, Finalize ISel and expand pseudo-instructions
; expect: LLVM 22: crashed: signal 11 in llvm::MCRegisterInfo::getCachedAliasesOf, Finalize ISel and expand pseudo-instructions
; expect: native 0: passes
; RUN: backstop replay %s

; A private array larger than the register file is a segmentation fault, not a diagnostic.
define amdgpu_kernel void @f(ptr addrspace(1) %out, i32 %i, i32 %j, i32 %v) {
  %t = alloca [300 x i32], addrspace(5)
  %p = getelementptr [300 x i32], ptr addrspace(5) %t, i32 0, i32 %i
  store volatile i32 %v, ptr addrspace(5) %p
  %q = getelementptr [300 x i32], ptr addrspace(5) %t, i32 0, i32 %j
  %r = load volatile i32, ptr addrspace(5) %q
  store i32 %r, ptr addrspace(1) %out
  ret void
}

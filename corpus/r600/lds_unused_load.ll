; backstop-format: 1
; flags: -mtriple=r600-- -mcpu=redwood -O2
; backend: LLVM 22.1.8
; function: f
; verdict: crashed
; reason: signal 11 in llvm::MachineInstr::MachineInstr, Finalize ISel and expand pseudo-instructions
; signature: signal 11 in llvm::MachineInstr::MachineInstr, Finalize ISel and expand pseudo-instructions
; llc: llc-22 -mtriple=r600-- -mcpu=redwood -O2 %s
; cause: lowering, selection or another pass that always runs; at -O0 -O1 -O2 -O3
; expect: LLVM 16: crashed: signal 11 in llvm::MachineInstr::MachineInstr, Finalize ISel and expand pseudo-instructions
; expect: LLVM 19: crashed: signal 11 in llvm::MachineInstr::MachineInstr, Finalize ISel and expand pseudo-instructions
; expect: LLVM 22: crashed: signal 11 in llvm::MachineInstr::MachineInstr, Finalize ISel and expand pseudo-instructions
; expect: native 0: passes
; RUN: backstop replay %s

; An LDS read whose result is unused is turned into a form with no result, which reads do not have.
target triple = "r600--"

define amdgpu_kernel void @f(ptr addrspace(3) %a) {
  %v1 = load volatile i32, ptr addrspace(3) %a, align 8
  ret void
}

; backstop-format: 1
; flags: -mtriple=r600-- -mcpu=redwood -O2
; backend: LLVM 22.1.8
; function: f
; verdict: crashed
; reason: signal 11 in llvm::MachineBasicBlock::replaceSuccessor, AMDGPU Control Flow Graph structurizer Pass
; signature: signal 11 in llvm::MachineBasicBlock::replaceSuccessor, AMDGPU Control Flow Graph structurizer Pass
; llc: llc-22 -mtriple=r600-- -mcpu=redwood -O2 %s
; cause: lowering, selection or another pass that always runs; at -O0 -O1 -O2 -O3
; expect: LLVM 16: crashed: signal 11 in llvm::MachineBasicBlock::replaceSuccessor, AMDGPU Control Flow Graph structurizer Pass
; expect: LLVM 19: crashed: signal 11 in llvm::MachineBasicBlock::replaceSuccessor, AMDGPU Control Flow Graph structurizer Pass
; expect: LLVM 22: crashed: signal 11 in llvm::MachineBasicBlock::replaceSuccessor, AMDGPU Control Flow Graph structurizer Pass
; expect: native 0: passes
; RUN: backstop replay %s

; The structurizer dies on a loop with no exit.
target triple = "r600--"

define amdgpu_kernel void @f() {
entry:
  br label %block1

block1:
  br label %block1
}

; backstop-format: 1
; flags: -mtriple=r600-- -mcpu=redwood -O0
; backend: LLVM 22.1.8
; function: f
; verdict: crashed
; reason: Unsupported instruction : <MCInst 344>, R600 Assembly Printer
; signature: Unsupported instruction : <MCInst N>, R600 Assembly Printer
; llc: llc-22 -mtriple=r600-- -mcpu=redwood -O0 %s
; cause: lowering, selection or another pass that always runs; at -O0
; expect: LLVM 16: crashed: Not supported instr: <MCInst N>, R600 Assembly Printer
; expect: LLVM 19: crashed: Not supported instr: <MCInst N>, R600 Assembly Printer
; expect: LLVM 22: crashed: Unsupported instruction : <MCInst N>, R600 Assembly Printer
; expect: native 0: passes
; RUN: backstop replay %s

; The pseudo-instruction that orders narrow private stores reaches the encoder.
target triple = "r600--"

define amdgpu_kernel void @f(ptr addrspace(1) %a) {
  store <3 x i16> zeroinitializer, ptr addrspace(1) %a, align 8
  ret void
}

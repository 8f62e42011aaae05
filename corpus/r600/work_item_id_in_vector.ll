; backstop-format: 1
; flags: -mtriple=r600-- -mcpu=redwood -O2
; backend: LLVM 22.1.8
; function: f
; verdict: crashed
; reason: signal 11 in llvm::ScheduleDAGSDNodes::EmitSchedule, R600 instruction selection
; signature: signal 11 in llvm::ScheduleDAGSDNodes::EmitSchedule, R600 instruction selection
; llc: llc-22 -mtriple=r600-- -mcpu=redwood -O2 %s
; cause: the pass 'load-store-vectorizer', by -opt-bisect-limit; at -O2 -O3
; expect: LLVM 16: crashed: signal 11 in llvm::ScheduleDAGSDNodes::EmitSchedule, AMDGPU DAG->DAG Pattern Instruction Selection
; expect: LLVM 19: crashed: Cannot select: v2i32 = BUILD_VECTOR
; expect: LLVM 22: crashed: signal 11 in llvm::ScheduleDAGSDNodes::EmitSchedule, R600 instruction selection
; expect: native 0: passes
; RUN: backstop replay %s

; A work-item's id cannot be a lane of a vector, which the two stores are merged into.
target triple = "r600--"

declare noundef range(i32 0, 1024) i32 @llvm.r600.read.tidig.x()

define amdgpu_kernel void @f(ptr addrspace(1) %a) {
  %v1 = call i32 @llvm.r600.read.tidig.x()
  store i32 %v1, ptr addrspace(1) %a, align 4
  %v2 = getelementptr i8, ptr addrspace(1) %a, i32 4
  store i32 0, ptr addrspace(1) %v2, align 4
  ret void
}

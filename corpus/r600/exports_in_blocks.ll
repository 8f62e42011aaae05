; backstop-format: 1
; flags: -mtriple=r600-- -mcpu=redwood -O2
; backend: LLVM 22.1.8
; function: f
; verdict: refuted
; reason: bad export: an export follows the one that is marked as the last of its type
; signature: bad export
; llc: llc-22 -mtriple=r600-- -mcpu=redwood -O2 %s
; cause: lowering, selection or another pass that always runs; it selects EG_ExportSwz; at -O0 -O1 -O2
; expect: LLVM 16: refuted: bad export: an export follows the one that is marked as the last of its type
; expect: LLVM 19: refuted: bad export: an export follows the one that is marked as the last of its type
; expect: LLVM 22: refuted: bad export: an export follows the one that is marked as the last of its type
; expect: native 0: passes
; RUN: backstop replay %s

; The last export of each block is marked as the last of the program.
target triple = "r600--"

declare void @llvm.r600.store.swizzle(<4 x float>, i32, i32)

define amdgpu_vs void @f() {
entry:
  call void @llvm.r600.store.swizzle(<4 x float> zeroinitializer, i32 0, i32 0)
  br label %block1

block1:
  call void @llvm.r600.store.swizzle(<4 x float> zeroinitializer, i32 0, i32 0)
  ret void
}

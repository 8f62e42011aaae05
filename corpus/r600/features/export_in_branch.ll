; backstop-format: 1
; flags: -mtriple=r600-- -mcpu=redwood -O2
; expect: native 0: passes
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; expect: LLVM 22: passes
; RUN: backstop replay %s

; The last export of a kind must run in every thread, though this one is in a branch.
define amdgpu_ps void @f(<4 x float> inreg %colour, <4 x i32> inreg %flags) {
  %flag = extractelement <4 x i32> %flags, i32 2
  %is_set = icmp ne i32 %flag, 0
  br i1 %is_set, label %draw, label %done
draw:
  call void @llvm.r600.store.swizzle(<4 x float> %colour, i32 3, i32 0)
  br label %done
done:
  ret void
}

declare void @llvm.r600.store.swizzle(<4 x float>, i32, i32)

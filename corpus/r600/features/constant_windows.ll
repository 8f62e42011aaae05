; backstop-format: 1
; flags: -mtriple=r600-- -mcpu=redwood -O2
; expect: native 0: passes
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; expect: LLVM 22: passes
; RUN: backstop replay %s

; One expression reads more windows of the constant buffers than a clause can lock.
define amdgpu_vs void @f(<4 x float> inreg %a) {
  %near = load float, ptr addrspace(8) getelementptr (i8, ptr addrspace(8) null, i32 20)
  %far = load float, ptr addrspace(8) getelementptr (i8, ptr addrspace(8) null, i32 2056)
  %other = load float, ptr addrspace(9) getelementptr (i8, ptr addrspace(9) null, i32 524)
  %last = load float, ptr addrspace(23) getelementptr (i8, ptr addrspace(23) null, i32 16)
  %product = fmul float %near, %far
  %sum = fadd float %other, %last
  %x = insertelement <4 x float> %a, float %product, i32 0
  %xy = insertelement <4 x float> %x, float %sum, i32 1
  call void @llvm.r600.store.swizzle(<4 x float> %xy, i32 60, i32 1)
  ret void
}

declare void @llvm.r600.store.swizzle(<4 x float>, i32, i32)

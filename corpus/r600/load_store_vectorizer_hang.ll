; backstop-format: 1
; flags: -mtriple=r600-- -mcpu=redwood -O2
; expect: LLVM 16: crashed: hang, GPU Load and Store Vectorizer
; expect: LLVM 19: crashed: hang, GPU Load and Store Vectorizer
; expect: LLVM 22: crashed: hang, GPU Load and Store Vectorizer
; expect: native 0: passes
; RUN: backstop replay %s

; The load and store vectoriser does not end.
define amdgpu_kernel void @f(float %a, ptr addrspace(1) noalias align 8 dereferenceable(64) %b, i32 %c, ptr addrspace(1) %d) {
entry:
  %v1 = getelementptr inbounds i8, ptr addrspace(1) %b, i32 8
  %v2 = load float, ptr addrspace(1) %v1, align 4
  %v3 = getelementptr inbounds i8, ptr addrspace(1) %b, i32 4
  %v4 = load float, ptr addrspace(1) %v3, align 4
  %v5 = freeze float %v4
  %v6 = bitcast float %v5 to i32
  %v7 = sub i32 %v6, %c
  %v8 = shl i32 %v7, 16
  %v9 = getelementptr inbounds i8, ptr addrspace(1) %b, i32 4
  store i32 %v8, ptr addrspace(1) %v9, align 4
  %v10 = getelementptr inbounds i8, ptr addrspace(1) %b, i32 4
  %v11 = load i32, ptr addrspace(1) %v10, align 4
  %v12 = and i32 %v11, 15
  %v13 = getelementptr inbounds [4 x i8], ptr addrspace(1) %b, i32 %v12
  %v14 = load i32, ptr addrspace(1) %v13, align 4
  %v15 = and i32 %v14, %v8
  store i32 %v15, ptr addrspace(1) %v13, align 4
  store float %v2, ptr addrspace(1) %d, align 4
  %v16 = getelementptr inbounds i8, ptr addrspace(1) %d, i32 4
  store i32 %v11, ptr addrspace(1) %v16, align 4
  ret void
}

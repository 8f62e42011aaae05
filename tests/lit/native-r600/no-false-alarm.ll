; Right code that no input may refute.
; RUN: %exits 3 backstop validate %s --backend native -j1 --mcpu cayman | FileCheck %s
target triple = "r600--"

@table = addrspace(4) constant [64 x i8] zeroinitializer, align 8

; The fetch moves above the barrier. An index out of bounds is undefined on either side of it.
; CHECK: hoisted: unknown: the code differs only on inputs that are undefined after a call
define amdgpu_kernel void @hoisted(ptr addrspace(1) %out, i32 %i, ptr addrspace(4) %p) {
  %first = load i8, ptr addrspace(4) %p
  %entry = getelementptr i8, ptr addrspace(4) @table, i32 %i
  call void @llvm.r600.group.barrier()
  %second = load i8, ptr addrspace(4) %entry
  %r = add i8 %first, %second
  store i8 %r, ptr addrspace(1) %out
  ret void
}

; Some values of COS lead into an endless loop, and the right one does not.
; CHECK: looping: unknown: the result may turn on the error of COS
define amdgpu_kernel void @looping(ptr addrspace(1) %out, float %a, i1 %stays, float %limit) {
entry:
  %r = call float @llvm.cos.f32(float %a)
  %is_low = fcmp ogt float %limit, %r
  br i1 %is_low, label %loop, label %done
loop:
  br i1 %stays, label %loop, label %done
done:
  store float %r, ptr addrspace(1) %out
  ret void
}

; What turns on a result that the sources leave open is neither proved nor refuted.
; RUN: %exits 3 backstop validate %s -j1 | FileCheck %s
target triple = "r600--"

; CHECK: divide: unknown: the result may turn on
define amdgpu_kernel void @divide(ptr addrspace(1) %out, float %a, float %b) {
  %r = fdiv float %a, %b
  store float %r, ptr addrspace(1) %out
  ret void
}

; CHECK: sine: unknown: the result may turn on
define amdgpu_kernel void @sine(ptr addrspace(1) %out, float %a) {
  %r = call float @llvm.sin.f32(float %a)
  store float %r, ptr addrspace(1) %out
  ret void
}

; CHECK: larger: unknown: the result may turn on which of +0 and -0 MIN or MAX gives
define amdgpu_kernel void @larger(ptr addrspace(1) %out, float %a, float %b) {
  %c = fcmp ogt float %a, %b
  %r = select i1 %c, float %a, float %b
  store float %r, ptr addrspace(1) %out
  ret void
}

; CHECK: quotient: unknown: the result may turn on RECIP_UINT
define amdgpu_kernel void @quotient(ptr addrspace(1) %out, i32 %a, i32 %b) {
  %r = udiv i32 %a, %b
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; CHECK: misaligned: unknown: the result may turn on a misaligned access to the LDS
define amdgpu_kernel void @misaligned(ptr addrspace(1) %out, ptr addrspace(3) %p) {
  %r = load <4 x i16>, ptr addrspace(3) %p, align 1
  store <4 x i16> %r, ptr addrspace(1) %out
  ret void
}

; CHECK: unaliased: unknown: an access through a noalias pointer may be moved across a barrier
define amdgpu_kernel void @unaliased(ptr addrspace(1) noalias %p) {
  %a = load i32, ptr addrspace(1) %p
  call void @llvm.r600.group.barrier()
  %b = load i32, ptr addrspace(1) %p
  %r = or i32 %a, %b
  store i32 %r, ptr addrspace(1) %p
  ret void
}

; CHECK: half_payload: unknown: the result may turn on
define amdgpu_kernel void @half_payload(ptr addrspace(1) %out, i16 %bits) {
  %r = bitcast i16 %bits to half
  br label %next
next:
  store half %r, ptr addrspace(1) %out
  ret void
}

; CHECK: doubles: unsupported: {{.*}}lib
define amdgpu_kernel void @doubles(ptr addrspace(1) %out, double %a) {
  %r = fadd double %a, %a
  store double %r, ptr addrspace(1) %out
  ret void
}

; CHECK: calls: unsupported: {{.*}}call
declare void @callee()
define amdgpu_kernel void @calls() {
  call void @callee()
  ret void
}

; CHECK: private_address: unsupported: no model for the address of private memory as a number
define amdgpu_kernel void @private_address(ptr addrspace(1) %out) {
  %t = alloca i32, addrspace(5)
  store ptr addrspace(5) %t, ptr addrspace(1) %out
  ret void
}

; CHECK: chosen_nan: unknown: the result may turn on
define amdgpu_kernel void @chosen_nan(ptr addrspace(1) %out, float %a) {
  %root = call float @llvm.sqrt.f32(float %a)
  %is_negative = fcmp olt float %a, 0.0
  %r = select i1 %is_negative, float 0x7FF8000000000000, float %root
  store float %r, ptr addrspace(1) %out
  ret void
}

; CHECK: returns: unknown: the returned value is not checked
define i32 @returns(ptr addrspace(1) %out, i32 %a) {
  store i32 %a, ptr addrspace(1) %out
  ret i32 %a
}

; CHECK: sign_of_half: unknown: the result may turn on which sign FLT16_TO_FLT32 gives a NaN
define amdgpu_kernel void @sign_of_half(ptr addrspace(1) %out, i16 %a) {
  %half = bitcast i16 %a to half
  %r = call half @llvm.copysign.f16(half 0.0, half %half)
  store half %r, ptr addrspace(1) %out
  ret void
}

; No export has this type, so whatever LLVM makes of it is no fault.
; CHECK: no_such_export: unsupported
define amdgpu_vs void @no_such_export() {
  call void @llvm.r600.store.swizzle(<4 x float> zeroinitializer, i32 0, i32 -2)
  call void @llvm.r600.store.swizzle(<4 x float> zeroinitializer, i32 0, i32 2)
  ret void
}

; CHECK: temporaries: unknown: the result may turn on a clause temporary
define amdgpu_kernel void @temporaries(ptr addrspace(1) %out, i32 %i, i32 %j, i32 %v) {
  %t = alloca [123 x i32], addrspace(5)
  %p = getelementptr inbounds i32, ptr addrspace(5) %t, i32 %i
  store volatile i32 %v, ptr addrspace(5) %p
  %k = load volatile i32, ptr addrspace(1) %out
  %q = getelementptr inbounds i32, ptr addrspace(5) %t, i32 %k
  %r = load volatile i32, ptr addrspace(5) %q
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; Cayman takes two elements of the stack for itself, and LLVM 19 declares four for these three pushes.
; RUN: %exits 3 backstop validate %s --function nested --mcpu cayman --backend llc-19 | FileCheck %s --check-prefix=STACK
; STACK: nested: unsupported: no model for a stack that lacks the spare elements
define amdgpu_kernel void @nested(ptr addrspace(1) %out, i1 %a, i1 %b, i1 %c) {
  br i1 %a, label %first, label %exit
first:
  store volatile i32 1, ptr addrspace(1) %out
  br i1 %b, label %second, label %exit
second:
  store volatile i32 2, ptr addrspace(1) %out
  br i1 %c, label %third, label %exit
third:
  store volatile i32 3, ptr addrspace(1) %out
  br label %exit
exit:
  ret void
}

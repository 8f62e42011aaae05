; What is built in line, since there are no calls. The chip's approximations are never proved, so
; for those the validator's tests must find nothing, and a run must give the right value.
; replay tests a case that is recorded as undecided, and gives none of it to the solver.
; RUN: printf '; backstop-format: 1\n; expect: native 0: undecided\n\n' | cat - %s > %t.ll
; RUN: backstop replay %t.ll --backend native --jobs 1 --timeout 60 --json | jq -e '.status == "unproved" and .verdict == "unknown"'
; RUN: backstop compile %s --backend native -o %t.o
; RUN: for name in from_half nand copy; do backstop validate %s --backend native --timeout 60 --function $name || exit; done

; RUN: backstop run %s --backend native --function divide -- 16 0xfffffffe 7 | FileCheck %s --check-prefix=DIVIDE
; DIVIDE: global[0x10] = 0x24924924
; DIVIDE: global[0x14] = 0xfffffffe
; RUN: backstop run %s --backend native --function divide_long -- 16 -1000000000000 7 | FileCheck %s --check-prefix=LONG
; LONG: global[0x10] = 0xbd0cfdb7
; LONG: global[0x14] = 0xffffffde
; RUN: backstop run %s --backend native --function approximate -- 16 4.0 | FileCheck %s --check-prefix=NEAR
; NEAR: global[0x10] = 0x40000000
; NEAR: global[0x14] = 0x3f400000
; NEAR: global[0x18] = 0xbf41bdc
; NEAR: global[0x1c] = 0x3fb1721

target triple = "r600--"

define amdgpu_kernel void @divide(ptr addrspace(1) %out, i32 %a, i32 %b) {
  %q = udiv i32 %a, %b
  %r = srem i32 %a, %b
  %v = insertelement <2 x i32> poison, i32 %q, i32 0
  %w = insertelement <2 x i32> %v, i32 %r, i32 1
  store <2 x i32> %w, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @divide_long(ptr addrspace(1) %out, i64 %a, i64 %b) {
  %r = sdiv i64 %a, %b
  store i64 %r, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @approximate(ptr addrspace(1) %out, float %a) {
  %root = call float @llvm.sqrt(float %a)
  %ratio = fdiv float 3.0, %a
  %sine = call float @llvm.sin(float %a)
  %log = call float @llvm.log(float %a)
  %v0 = insertelement <4 x float> poison, float %root, i32 0
  %v1 = insertelement <4 x float> %v0, float %ratio, i32 1
  %v2 = insertelement <4 x float> %v1, float %sine, i32 2
  %v3 = insertelement <4 x float> %v2, float %log, i32 3
  store <4 x float> %v3, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @from_long(ptr addrspace(1) %out, i64 %a) {
  %r = uitofp i64 %a to float
  store float %r, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @to_long(ptr addrspace(1) %out, float %a) {
  %r = fptosi float %a to i64
  store i64 %r, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @to_half(ptr addrspace(1) %out, float %a) {
  %r = fptrunc float %a to half
  store half %r, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @from_half(ptr addrspace(1) %out, half %a) {
  %r = fpext half %a to float
  store float %r, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @round(ptr addrspace(1) %out, float %a) {
  %r = call float @llvm.round(float %a)
  store float %r, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @nand(ptr addrspace(1) %out, ptr addrspace(3) %p, i32 %a) {
  %r = atomicrmw nand ptr addrspace(3) %p, i32 %a monotonic
  store i32 %r, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @copy(ptr addrspace(1) %to, ptr addrspace(3) %from) {
  call void @llvm.memcpy(ptr addrspace(1) align 4 %to, ptr addrspace(3) align 4 %from, i32 11, i1 false)
  ret void
}

define amdgpu_kernel void @move(ptr addrspace(1) %p, i2 %to, i2 %from, i3 %size) {
  %a = getelementptr i8, ptr addrspace(1) %p, i2 %to
  %b = getelementptr i8, ptr addrspace(1) %p, i2 %from
  %n = zext i3 %size to i32
  call void @llvm.memmove(ptr addrspace(1) %a, ptr addrspace(1) %b, i32 %n, i1 false)
  ret void
}

define amdgpu_kernel void @fill(ptr addrspace(1) %to, i8 %byte) {
  call void @llvm.memset(ptr addrspace(1) align 4 %to, i8 %byte, i32 272, i1 false)
  ret void
}

; Private arrays, in registers.
; RUN: backstop validate %s --backend native --jobs 1
; RUN: backstop compile %s --backend native -S | FileCheck %s

target triple = "r600--"

; CHECK-LABEL: indexed: ; redwood, 42 registers
; CHECK: MOVA_INT
; CHECK: MOV T[2+AR].W, T
; CHECK: MOVA_INT
; CHECK: MOV T{{.*}}, T[2+AR].W
define amdgpu_kernel void @indexed(ptr addrspace(1) %out, i32 %i, i32 %j, i32 %v) {
  %t = alloca [40 x i32], addrspace(5)
  %p = getelementptr inbounds i32, ptr addrspace(5) %t, i32 %i
  store i32 %v, ptr addrspace(5) %p
  %q = getelementptr inbounds i32, ptr addrspace(5) %t, i32 %j
  %r = load i32, ptr addrspace(5) %q
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: bytes: ; redwood, 4 registers
; CHECK: BFI_INT
; CHECK: BFE_UINT {{.*}}, 0x8
define amdgpu_kernel void @bytes(ptr addrspace(1) %out, i32 %i, i32 %j, i8 %v) {
  %t = alloca [8 x i8], align 4, addrspace(5)
  store i64 -81985529216486896, ptr addrspace(5) %t, align 4
  %p = getelementptr inbounds i8, ptr addrspace(5) %t, i32 %i
  store i8 %v, ptr addrspace(5) %p
  %q = getelementptr inbounds i8, ptr addrspace(5) %t, i32 %j
  %b = load i8, ptr addrspace(5) %q
  %r = zext i8 %b to i32
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; With no variable index, no register is set aside.
; CHECK-LABEL: fixed: ; redwood, 2 registers
; CHECK-NOT: MOVA_INT
define amdgpu_kernel void @fixed(ptr addrspace(1) %out, i32 %v) {
  %t = alloca [64 x i32], addrspace(5)
  %p = getelementptr i32, ptr addrspace(5) %t, i32 50
  store volatile i32 %v, ptr addrspace(5) %p
  %r = load volatile i32, ptr addrspace(5) %p
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; A vec4 takes one register, and its lanes share one index.
; CHECK-LABEL: vectors: ; redwood, 11 registers
; CHECK: MOVA_INT
; CHECK-NOT: MOVA_INT
; CHECK: { x: MOV T[2+AR].X
; CHECK-NEXT: y: MOV T[2+AR].Y
; CHECK-NEXT: z: MOV T[2+AR].Z
; CHECK-NEXT: w: MOV T[2+AR].W
define amdgpu_kernel void @vectors(ptr addrspace(1) %out, i32 %i, i32 %j, <4 x float> %v) {
  %t = alloca [8 x <4 x float>], addrspace(5)
  %p = getelementptr inbounds <4 x float>, ptr addrspace(5) %t, i32 %i
  store <4 x float> %v, ptr addrspace(5) %p
  %q = getelementptr inbounds <4 x float>, ptr addrspace(5) %t, i32 %j
  %r = load <4 x float>, ptr addrspace(5) %q
  store <4 x float> %r, ptr addrspace(1) %out
  ret void
}

; One that is too long for a channel takes two, and each access picks between them.
; CHECK-LABEL: long: ; redwood, 62 registers
define amdgpu_kernel void @long(ptr addrspace(1) %out, i32 %i, i32 %v) {
  %t = alloca [120 x i32], addrspace(5)
  %q = getelementptr i32, ptr addrspace(5) %t, i32 117
  store i32 5, ptr addrspace(5) %q
  %p = getelementptr inbounds i32, ptr addrspace(5) %t, i32 %i
  store i32 %v, ptr addrspace(5) %p
  %r = load i32, ptr addrspace(5) %q
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; Arrays lie side by side, unless one pointer reaches both.
; CHECK-LABEL: two: ; redwood, 10 registers
define amdgpu_kernel void @two(ptr addrspace(1) %out, i32 %i, i32 %j, i1 %c) {
  %a = alloca [4 x i32], addrspace(5)
  %b = alloca [4 x i32], addrspace(5)
  %own = alloca [8 x i32], addrspace(5)
  store <4 x i32> <i32 1, i32 2, i32 3, i32 4>, ptr addrspace(5) %a, align 4
  store <4 x i32> <i32 5, i32 6, i32 7, i32 8>, ptr addrspace(5) %b, align 4
  %either = select i1 %c, ptr addrspace(5) %a, ptr addrspace(5) %b
  %p = getelementptr inbounds i32, ptr addrspace(5) %either, i32 %i
  %v = load i32, ptr addrspace(5) %p
  %q = getelementptr inbounds i32, ptr addrspace(5) %own, i32 %j
  store i32 %v, ptr addrspace(5) %q
  %r = load i32, ptr addrspace(5) %own
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; An address that goes through memory may be any array's.
; CHECK-LABEL: stored_address:
define amdgpu_kernel void @stored_address(ptr addrspace(1) %out, i32 %v) {
  %a = alloca i32, addrspace(5)
  %holder = alloca ptr addrspace(5), addrspace(5)
  store ptr addrspace(5) %a, ptr addrspace(5) %holder
  %p = load ptr addrspace(5), ptr addrspace(5) %holder
  store i32 %v, ptr addrspace(5) %p
  %old = atomicrmw add ptr addrspace(5) %a, i32 1 monotonic
  %r = load i32, ptr addrspace(5) %a
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; A shader's arrays lie above its arguments.
; CHECK-LABEL: shader: ; redwood, 5 registers
; CHECK: MOV T[3+AR].W
define amdgpu_ps void @shader(<4 x float> inreg %a, <4 x i32> inreg %b, <4 x float> inreg %c) {
  %t = alloca [2 x float], addrspace(5)
  store <2 x float> <float 1.0, float 2.0>, ptr addrspace(5) %t, align 4
  %i = extractelement <4 x i32> %b, i32 1
  %p = getelementptr inbounds float, ptr addrspace(5) %t, i32 %i
  store float 3.0, ptr addrspace(5) %p
  %v = load float, ptr addrspace(5) %t
  %r = insertelement <4 x float> %c, float %v, i32 0
  call void @llvm.r600.store.swizzle(<4 x float> %r, i32 0, i32 0)
  ret void
}

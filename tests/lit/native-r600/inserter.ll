; What the custom inserter folds and expands.
; RUN: backstop validate %s --backend native --jobs 1
; RUN: backstop validate %s --backend native --jobs 1 --mcpu cayman
; RUN: backstop compile %s --backend native -S | FileCheck %s
; RUN: backstop compile %s --backend native -S --mcpu cayman | FileCheck %s --check-prefix=CAYMAN

target triple = "r600--"

; CHECK-LABEL: modifiers:
; CHECK: ADD T{{.*}}, -|KC0[2].Z|, -KC0[2].W CLAMP
define amdgpu_kernel void @modifiers(ptr addrspace(1) %out, float %a, float %b) {
  %size = call float @llvm.fabs(float %a)
  %minus = fneg float %size
  %sum = fsub float %minus, %b
  %above = call nnan nsz float @llvm.maxnum(float %sum, float 0.0)
  %r = call nsz float @llvm.minnum(float %above, float 1.0)
  store float %r, ptr addrspace(1) %out
  ret void
}

; A NaN must give 0 here, and the modifier may keep it.
; CHECK-LABEL: no_clamp:
; CHECK-NOT: CLAMP
; CHECK: MAX_DX10 T{{.*}}, KC0[2].Z, 0
; CHECK: MIN_DX10 T{{.*}}, 1.0
define amdgpu_kernel void @no_clamp(ptr addrspace(1) %out, float %a) {
  %above = call nsz float @llvm.maxnum(float %a, float 0.0)
  %r = call nsz float @llvm.minnum(float %above, float 1.0)
  store float %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: immediates:
; CHECK-NOT: MOV
; CHECK: XOR_INT T{{.*}}, KC0[2].Z, 0x80000000
; CHECK-NOT: MOV
; CHECK: ADD_INT T{{.*}}, -1 }
define amdgpu_kernel void @immediates(ptr addrspace(1) %out, i32 %a) {
  %b = xor i32 %a, -2147483648
  %r = sub i32 %b, 1
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: constant_buffers:
; CHECK: ALU {{.*}} KC0[CB1:32-64]
; CHECK: VTX_READ_CONSTANT
define amdgpu_vs void @constant_buffers(<4 x i32> inreg %a) {
  %fixed = load float, ptr addrspace(9) inttoptr (i32 532 to ptr addrspace(9))
  %i = extractelement <4 x i32> %a, i32 0
  %low = and i32 %i, 255
  %p = getelementptr float, ptr addrspace(8) inttoptr (i32 16 to ptr addrspace(8)), i32 %low
  %picked = load float, ptr addrspace(8) %p
  %v = insertelement <4 x float> zeroinitializer, float %fixed, i32 0
  %r = insertelement <4 x float> %v, float %picked, i32 1
  call void @llvm.r600.store.swizzle(<4 x float> %r, i32 60, i32 1)
  ret void
}

; Each lane of a vector takes a slot of one group.
; CHECK-LABEL: wide_accesses:
; CHECK: STORE_RAW T{{[0-9]}}.XYZW, T{{[0-9]}}.X END_OF_PROGRAM
; CHECK: VTX_READ_128
; CHECK: { x: SUB_INT
; CHECK-NEXT: y: SUB_INT
; CHECK-NEXT: z: SUB_INT
; CHECK-NEXT: w: SUB_INT
; CAYMAN-LABEL: wide_accesses:
; CAYMAN: STORE_DWORD T{{[0-9]}}.XYZW
; CAYMAN-NEXT: CF_END
define amdgpu_kernel void @wide_accesses(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %v = load <4 x i32>, ptr addrspace(1) %in
  %r = sub <4 x i32> <i32 5, i32 6, i32 7, i32 8>, %v
  store <4 x i32> %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: last_store:
; CHECK: STORE_RAW T{{.*}}.X{{$}}
; CHECK: MSKOR {{.*}} END_OF_PROGRAM
define amdgpu_kernel void @last_store(ptr addrspace(1) %p, ptr addrspace(1) %q, i32 %a, i8 %b) {
  store i32 %a, ptr addrspace(1) %p
  store i8 %b, ptr addrspace(1) %q
  ret void
}

@shared = addrspace(3) global i32 poison

; CHECK-LABEL: lds: ; {{.*}} 4 bytes of LDS
; CHECK: LDS_ADD _, 0, 0x5
; CHECK: LDS_WRITE _, 0, KC0[2].Z
; CHECK: LDS_CMP_XCHG_RET OQAP
; CHECK: GROUP_BARRIER
; CHECK: LDS_MAX_UINT_RET OQAP
; CHECK: MOV T{{.*}}, OQAP
define amdgpu_kernel void @lds(ptr addrspace(1) %out, i32 %a, i32 %b) {
  %unused = atomicrmw add ptr addrspace(3) @shared, i32 5 monotonic
  %swapped = atomicrmw xchg ptr addrspace(3) @shared, i32 %a monotonic
  %pair = cmpxchg ptr addrspace(3) @shared, i32 %b, i32 7 seq_cst seq_cst
  call void @llvm.r600.group.barrier()
  %r = atomicrmw umax ptr addrspace(3) @shared, i32 %a monotonic
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: global_atomics:
; CHECK: ATOMIC_ADD
; CHECK: ATOMIC_CMPXCHG_INT
define amdgpu_kernel void @global_atomics(ptr addrspace(1) %p, i32 %a, i32 %b) {
  %old = atomicrmw add ptr addrspace(1) %p, i32 %a monotonic
  %pair = cmpxchg ptr addrspace(1) %p, i32 %b, i32 7 monotonic monotonic
  ret void
}

; CHECK-LABEL: exports:
; CHECK: CALL_FS
; CHECK: EXPORT PARAMETER 0, T0.XYZW
; CHECK: EXPORT_DONE POSITION 60, T0.WX01
; CHECK: EXPORT_DONE PARAMETER 1, T0.XYZW END_OF_PROGRAM
define amdgpu_vs void @exports(<4 x float> inreg %a) {
  %b = shufflevector <4 x float> %a, <4 x float> <float 0.0, float 1.0, float 0.0, float 0.0>, <4 x i32> <i32 3, i32 0, i32 4, i32 5>
  call void @llvm.r600.store.swizzle(<4 x float> %a, i32 0, i32 2)
  call void @llvm.r600.store.swizzle(<4 x float> %b, i32 60, i32 1)
  call void @llvm.r600.store.swizzle(<4 x float> %a, i32 1, i32 2)
  ret void
}

; A jump may skip the last export, so an empty one follows it.
; CHECK-LABEL: export_in_branch:
; CHECK: EXPORT PIXEL 0, T0.XYZW
; CHECK: POP
; CHECK: EXPORT_DONE PIXEL 0, T0.____ END_OF_PROGRAM
; CHECK: PRED_SETGT _, T0.X, 0.5 UPDATE_MASK
define amdgpu_ps void @export_in_branch(<4 x float> inreg %a) {
  %x = extractelement <4 x float> %a, i32 0
  %c = fcmp ogt float %x, 0.5
  br i1 %c, label %yes, label %end
yes:
  call void @llvm.r600.store.swizzle(<4 x float> %a, i32 0, i32 0)
  br label %end
end:
  ret void
}

declare <4 x float> @r600.txd(<4 x float>, i32, i32, i32, i32, i32, i32, i32, i32, i32, <4 x float>, <4 x float>)
declare <4 x float> @r600.txdc(<4 x float>, i32, i32, i32, i32, i32, i32, i32, i32, i32, <4 x float>, <4 x float>)

; The channels of a sample that nothing reads are masked.
; CHECK-LABEL: gradients:
; CHECK: TEX_SET_GRADIENTS_H T0.____, T1.XYZW RID:16 SID:3 CT:NNUU OX:1 OY:-2
; CHECK-NEXT: TEX_SET_GRADIENTS_V T0.____, T2.XYZW
; CHECK-NEXT: TEX_SAMPLE_G T{{.}}.XYZW, T0.XYZW RID:16 SID:3 CT:NNUU OX:1 OY:-2
; CHECK: TEX_SET_GRADIENTS_H T0.____, T2.XYZW
; CHECK-NEXT: TEX_SET_GRADIENTS_V T0.____, T1.XYZW
; CHECK-NEXT: TEX_SAMPLE_C_G T{{.}}._Y__
define amdgpu_ps void @gradients(<4 x float> inreg %at, <4 x float> inreg %dx, <4 x float> inreg %dy) {
  %plain = call <4 x float> @r600.txd(<4 x float> %at, i32 1, i32 -2, i32 0, i32 16, i32 3, i32 1, i32 1, i32 0, i32 0, <4 x float> %dx, <4 x float> %dy)
  %shadow = call <4 x float> @r600.txdc(<4 x float> %plain, i32 0, i32 0, i32 0, i32 17, i32 1, i32 1, i32 1, i32 1, i32 1, <4 x float> %dy, <4 x float> %dx)
  %r = shufflevector <4 x float> %shadow, <4 x float> poison, <4 x i32> <i32 1, i32 1, i32 1, i32 1>
  call void @llvm.r600.store.swizzle(<4 x float> %r, i32 0, i32 0)
  ret void
}

; Cayman has no trans slot, so it multiplies in all four and masks three.
; CAYMAN-LABEL: product:
; CAYMAN: { x: MULLO_INT T
; CAYMAN-NEXT: y: MULLO_INT _
; CAYMAN-NEXT: z: MULLO_INT _
; CAYMAN-NEXT: w: MULLO_INT _
define amdgpu_kernel void @product(ptr addrspace(1) %out, i32 %a, i32 %b) {
  %r = mul i32 %a, %b
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; A group reads two pairs of constants, so a third goes through a register. The driver's own
; arguments follow the kernel's.
; CHECK-LABEL: three_constants:
; CHECK: MOV [[THIRD:T[0-9]\.[XYZW]]], KC0[4].Z
; CHECK: CNDE_INT T{{.*}}, KC0[2].Z, KC0[3].Z, [[THIRD]]
define amdgpu_kernel void @three_constants(ptr addrspace(1) %out, i32 %a, [3 x i32] %gap, i32 %b) {
  %own = call ptr addrspace(7) @llvm.r600.implicitarg.ptr()
  %p = getelementptr i32, ptr addrspace(7) %own, i32 3
  %c = load i32, ptr addrspace(7) %p
  %is_zero = icmp eq i32 %a, 0
  %r = select i1 %is_zero, i32 %b, i32 %c
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; Each part of the model, on code that LLVM gets right.
; RUN: backstop validate %s --mcpu redwood -j1 | FileCheck %s
; CHECK: 21 functions: 21 proved

; For Cayman, LLVM 19 encodes an indexed read of a constant buffer as it does for Evergreen.
; RUN: %exits 3 backstop validate %s --mcpu cayman --backend llc-19 -j1 | FileCheck %s --check-prefix=CAYMAN
; CAYMAN:      constant_buffers: unsupported: no model for this form of the fetch
; CAYMAN-NEXT: 21 functions: 20 proved

@table = addrspace(4) constant [4 x i32] [i32 11, i32 22, i32 33, i32 44]
@tile = addrspace(3) global [64 x i32] poison
@first = addrspace(3) global i32 poison
@second = addrspace(3) global i32 poison

define amdgpu_kernel void @carry(ptr addrspace(1) %out, i64 %a, i64 %b) {
  %r = add i64 %a, %b
  store i64 %r, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @arguments(i8 %a, <4 x i32> %v, i16 %b, ptr addrspace(1) %out) {
  %x = sext i8 %a to i32
  %y = zext i16 %b to i32
  %p = insertelement <4 x i32> %v, i32 %x, i32 0
  %r = insertelement <4 x i32> %p, i32 %y, i32 3
  store <4 x i32> %r, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @narrow_stores(ptr addrspace(1) %p, ptr addrspace(1) %q, i32 %a) {
  %b = trunc i32 %a to i8
  %h = trunc i32 %a to i16
  store i8 %b, ptr addrspace(1) %p
  store volatile i16 %h, ptr addrspace(1) %q
  ret void
}

define amdgpu_kernel void @small_integers(ptr addrspace(1) %out, i32 %a) {
  %low = and i32 %a, 255
  %c = icmp eq i32 %low, 3
  %r = sext i1 %c to i32
  store i32 %r, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @extended_argument(ptr addrspace(1) %out, i24 signext %a) {
  %r = sext i24 %a to i32
  store i32 %r, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @launch(ptr addrspace(1) %out) {
  %i = call i32 @llvm.r600.read.tidig.x()
  %g = call i32 @llvm.r600.read.tgid.z()
  %n = call i32 @llvm.r600.read.local.size.y()
  %implicit = call ptr addrspace(7) @llvm.r600.implicitarg.ptr()
  %dimensions = load i32, ptr addrspace(7) %implicit
  %m = mul i32 %g, %n
  %r = add i32 %m, %dimensions
  %p = getelementptr i32, ptr addrspace(1) %out, i32 %i
  store i32 %r, ptr addrspace(1) %p
  ret void
}

define amdgpu_kernel void @constants(ptr addrspace(1) %out, ptr addrspace(4) %in, i32 %i) {
  %p = getelementptr inbounds [4 x i32], ptr addrspace(4) @table, i32 0, i32 %i
  %x = load i32, ptr addrspace(4) %p
  store i32 %x, ptr addrspace(1) %out
  %y = load i32, ptr addrspace(4) %in
  %q = getelementptr i32, ptr addrspace(1) %out, i32 1
  store i32 %y, ptr addrspace(1) %q
  ret void
}

define amdgpu_kernel void @indexed_registers(ptr addrspace(1) %out, i32 %i, i32 %j, i8 %v) {
  %t = alloca [72 x i8], align 4, addrspace(5)
  %p = getelementptr i8, ptr addrspace(5) %t, i32 %i
  store volatile i8 %v, ptr addrspace(5) %p
  %q = getelementptr i8, ptr addrspace(5) %t, i32 %j
  %b = load volatile i8, ptr addrspace(5) %q
  %r = zext i8 %b to i32
  store i32 %r, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @indexed_lane(ptr addrspace(1) %out, <4 x i32> %v, i32 %i) {
  %w = add <4 x i32> %v, <i32 1, i32 2, i32 3, i32 4>
  %r = extractelement <4 x i32> %w, i32 %i
  store i32 %r, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @alloca_in_lds(ptr addrspace(1) %out, i32 %i, i32 %j, i32 %v) "amdgpu-flat-work-group-size"="1,64" {
  %t = alloca [3 x {i32, i16}], addrspace(5)
  %p = getelementptr inbounds [3 x {i32, i16}], ptr addrspace(5) %t, i32 0, i32 %i, i32 0
  store i32 %v, ptr addrspace(5) %p
  %q = getelementptr inbounds [3 x {i32, i16}], ptr addrspace(5) %t, i32 0, i32 %j, i32 0
  %r = load i32, ptr addrspace(5) %q
  store i32 %r, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @barrier(ptr addrspace(1) %out, i32 %v) {
  %i = call i32 @llvm.r600.read.tidig.x()
  %p = getelementptr i32, ptr addrspace(3) @tile, i32 %i
  store i32 %v, ptr addrspace(3) %p
  store i32 %i, ptr addrspace(3) @second
  store i32 7, ptr addrspace(3) @first
  call void @llvm.r600.group.barrier()
  %j = sub i32 63, %i
  %q = getelementptr i32, ptr addrspace(3) @tile, i32 %j
  %x = load i32, ptr addrspace(3) %q
  %y = load i32, ptr addrspace(3) @first
  %r = sub i32 %x, %y
  store i32 %r, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @lds_atomics(ptr addrspace(1) %out, ptr addrspace(3) %p, i32 %a, i32 %b) {
  %unused = atomicrmw umax ptr addrspace(3) %p, i32 %a monotonic
  %old = atomicrmw sub ptr addrspace(3) %p, i32 %b monotonic
  %pair = cmpxchg ptr addrspace(3) %p, i32 %a, i32 %old monotonic monotonic
  %r = extractvalue {i32, i1} %pair, 0
  store i32 %r, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @nested_branches(ptr addrspace(1) %out, i32 %a, float %b) {
  %c = icmp slt i32 %a, 5
  br i1 %c, label %outer, label %other
outer:
  %d = fcmp ogt float %b, 1.0
  br i1 %d, label %inner, label %exit
inner:
  store i32 1, ptr addrspace(1) %out
  br label %exit
other:
  %q = getelementptr i32, ptr addrspace(1) %out, i32 1
  store i32 %a, ptr addrspace(1) %q
  br label %exit
exit:
  ret void
}

define amdgpu_kernel void @counted_loop(ptr addrspace(1) %out, i32 %a) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%j, %loop]
  %p = getelementptr i32, ptr addrspace(1) %out, i32 %i
  %r = xor i32 %a, %i
  store i32 %r, ptr addrspace(1) %p
  %j = add i32 %i, 1
  %c = icmp ult i32 %j, 3
  br i1 %c, label %loop, label %exit
exit:
  ret void
}

define amdgpu_kernel void @modifiers(ptr addrspace(1) %out, float %a, float %b, float %c) {
  %m = call float @llvm.fabs.f32(float %a)
  %p = fmul float %m, %b
  %r = fsub float %c, %p
  store float %r, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @conversions(ptr addrspace(1) %out, float %a) {
  %i = fptosi float %a to i32
  %r = uitofp i32 %i to float
  store float %r, ptr addrspace(1) %out
  ret void
}

define amdgpu_ps void @kill(<4 x float> inreg %a) {
  %x = extractelement <4 x float> %a, i32 1
  call void @llvm.r600.kill(float %x)
  call void @llvm.r600.store.swizzle(<4 x float> %a, i32 0, i32 0)
  ret void
}

define amdgpu_ps void @texture(<4 x float> inreg %a) {
  %c = shufflevector <4 x float> %a, <4 x float> <float 1.0, float 0.0, float 0.0, float 0.0>, <4 x i32> <i32 1, i32 0, i32 4, i32 5>
  %v = call <4 x float> @llvm.r600.texc(<4 x float> %c, i32 1, i32 -2, i32 0, i32 16, i32 3, i32 1, i32 0, i32 1, i32 1)
  call void @llvm.r600.store.swizzle(<4 x float> %v, i32 0, i32 0)
  ret void
}

define amdgpu_ps void @across(<4 x float> inreg %a, <4 x float> inreg %b) {
  %c = call <4 x float> @llvm.r600.cube(<4 x float> %a)
  %d = call float @llvm.r600.dot4(<4 x float> %c, <4 x float> %b)
  %s = call float @llvm.r600.recipsqrt.clamped.f32(float %d)
  %v = insertelement <4 x float> poison, float %s, i32 2
  call void @llvm.r600.store.swizzle(<4 x float> %v, i32 0, i32 0)
  ret void
}

define amdgpu_vs void @outputs(<4 x float> inreg %a, <4 x float> inreg %b) {
  call void @llvm.r600.store.stream.output(<4 x float> %a, i32 8, i32 2, i32 5)
  call void @llvm.r600.store.swizzle(<4 x float> %a, i32 60, i32 1)
  call void @llvm.r600.store.swizzle(<4 x float> %b, i32 0, i32 2)
  call void @llvm.r600.store.swizzle(<4 x float> %a, i32 1, i32 2)
  ret void
}

define amdgpu_vs void @constant_buffers(<4 x i32> inreg %a) {
  %x = load <4 x float>, ptr addrspace(8) getelementptr (<4 x float>, ptr addrspace(8) null, i32 40)
  %i = extractelement <4 x i32> %a, i32 0
  %p = getelementptr <4 x float>, ptr addrspace(9) null, i32 %i
  %y = load <4 x float>, ptr addrspace(9) %p
  %r = fadd <4 x float> %x, %y
  call void @llvm.r600.store.swizzle(<4 x float> %r, i32 60, i32 1)
  ret void
}

; Each rule fires here, as native_rules_test checks, and each kernel is proved.
; RUN: backstop validate %s --backend native --jobs 1
; RUN: backstop validate %s --backend native --jobs 1 --mcpu cayman

target triple = "r600--"

@table = addrspace(4) constant [4 x i32] [i32 -2, i32 305419896, i32 128, i32 -2147450880]
@pool = private addrspace(4) constant [2 x i32] [i32 7, i32 9]

define amdgpu_kernel void @integers(ptr addrspace(1) %out, i32 %a, i32 %b, i32 %c) {
  %v0 = add i32 %a, %b
  %v1 = sub i32 %a, %b
  %v2 = mul i32 %a, %b
  %v3 = shl i32 %a, %b
  %v4 = lshr i32 %a, %b
  %v5 = ashr i32 %a, %b
  %v6 = and i32 %a, %b
  %v7 = or i32 %a, %b
  %v8 = xor i32 %a, %b
  %v9 = xor i32 %a, -1
  %r0 = insertelement <10 x i32> poison, i32 %v0, i32 0
  %r1 = insertelement <10 x i32> %r0, i32 %v1, i32 1
  %r2 = insertelement <10 x i32> %r1, i32 %v2, i32 2
  %r3 = insertelement <10 x i32> %r2, i32 %v3, i32 3
  %r4 = insertelement <10 x i32> %r3, i32 %v4, i32 4
  %r5 = insertelement <10 x i32> %r4, i32 %v5, i32 5
  %r6 = insertelement <10 x i32> %r5, i32 %v6, i32 6
  %r7 = insertelement <10 x i32> %r6, i32 %v7, i32 7
  %r8 = insertelement <10 x i32> %r7, i32 %v8, i32 8
  %r = insertelement <10 x i32> %r8, i32 %v9, i32 9
  store <10 x i32> %r, ptr addrspace(1) %out
  ret void
}
define amdgpu_kernel void @extremes(ptr addrspace(1) %out, i32 %a, i32 %b, i32 %c) {
  %v0 = call i32 @llvm.smin(i32 %a, i32 %b)
  %v1 = call i32 @llvm.smax(i32 %a, i32 %b)
  %v2 = call i32 @llvm.umin(i32 %a, i32 %b)
  %v3 = call i32 @llvm.umax(i32 %a, i32 %b)
  %v4 = call i32 @llvm.abs(i32 %a, i1 false)
  %r0 = insertelement <5 x i32> poison, i32 %v0, i32 0
  %r1 = insertelement <5 x i32> %r0, i32 %v1, i32 1
  %r2 = insertelement <5 x i32> %r1, i32 %v2, i32 2
  %r3 = insertelement <5 x i32> %r2, i32 %v3, i32 3
  %r = insertelement <5 x i32> %r3, i32 %v4, i32 4
  store <5 x i32> %r, ptr addrspace(1) %out
  ret void
}
define amdgpu_kernel void @bits(ptr addrspace(1) %out, i32 %a, i32 %b, i32 %c) {
  %v0 = call i32 @llvm.ctlz(i32 %a, i1 false)
  %v1 = call i32 @llvm.cttz(i32 %a, i1 false)
  %v2 = call i32 @llvm.ctpop(i32 %a)
  %v3 = call i32 @llvm.bitreverse(i32 %a)
  %v4 = call i32 @llvm.bswap(i32 %a)
  %v5 = call i32 @llvm.fshr(i32 %a, i32 %b, i32 %c)
  %v6 = call i32 @llvm.fshl(i32 %a, i32 %b, i32 5)
  %r0 = insertelement <7 x i32> poison, i32 %v0, i32 0
  %r1 = insertelement <7 x i32> %r0, i32 %v1, i32 1
  %r2 = insertelement <7 x i32> %r1, i32 %v2, i32 2
  %r3 = insertelement <7 x i32> %r2, i32 %v3, i32 3
  %r4 = insertelement <7 x i32> %r3, i32 %v4, i32 4
  %r5 = insertelement <7 x i32> %r4, i32 %v5, i32 5
  %r = insertelement <7 x i32> %r5, i32 %v6, i32 6
  store <7 x i32> %r, ptr addrspace(1) %out
  ret void
}
define amdgpu_kernel void @high_products(ptr addrspace(1) %out, i32 %a, i32 %b, i32 %c) {
  %v0 = udiv i32 %a, 3
  %v1 = sdiv i32 %b, 3
  %r0 = insertelement <2 x i32> poison, i32 %v0, i32 0
  %r = insertelement <2 x i32> %r0, i32 %v1, i32 1
  store <2 x i32> %r, ptr addrspace(1) %out
  ret void
}
define amdgpu_kernel void @carries(ptr addrspace(1) %out, i64 %a, i64 %b, i64 %c) {
  %s = add i64 %a, %b
  %r = sub i64 %s, %c
  store i64 %r, ptr addrspace(1) %out
  ret void
}
define amdgpu_kernel void @fields(ptr addrspace(1) %out, i32 %a, i32 %b, i32 %c) {
  %down = lshr i32 %a, %b
  %differs = xor i32 %a, %b
  %masked = and i32 %differs, %c
  %clear = xor i32 %c, -1
  %less = icmp ult i32 %a, %b
  %bit = trunc i32 %c to i1
  %byte = trunc i32 %c to i8
  %half = trunc i32 %c to i16
  %v0 = and i32 %down, 15
  %v1 = xor i32 %masked, %b
  %v2 = and i32 %a, %clear
  %v3 = zext i1 %less to i32
  %v4 = zext i1 %bit to i32
  %v5 = sext i1 %bit to i32
  %v6 = sext i8 %byte to i32
  %v7 = sext i16 %half to i32
  %r0 = insertelement <8 x i32> poison, i32 %v0, i32 0
  %r1 = insertelement <8 x i32> %r0, i32 %v1, i32 1
  %r2 = insertelement <8 x i32> %r1, i32 %v2, i32 2
  %r3 = insertelement <8 x i32> %r2, i32 %v3, i32 3
  %r4 = insertelement <8 x i32> %r3, i32 %v4, i32 4
  %r5 = insertelement <8 x i32> %r4, i32 %v5, i32 5
  %r6 = insertelement <8 x i32> %r5, i32 %v6, i32 6
  %r = insertelement <8 x i32> %r6, i32 %v7, i32 7
  store <8 x i32> %r, ptr addrspace(1) %out
  ret void
}
define amdgpu_kernel void @integer_tests(ptr addrspace(1) %out, i32 %a, i32 %b, i32 %c) {
  %v0 = icmp eq i32 %a, %b
  %v1 = icmp ne i32 %a, %b
  %v2 = icmp sgt i32 %a, %b
  %v3 = icmp sge i32 %a, %b
  %v4 = icmp slt i32 %a, %b
  %v5 = icmp sle i32 %a, %b
  %v6 = icmp ugt i32 %a, %b
  %v7 = icmp uge i32 %a, %b
  %v8 = icmp ult i32 %a, %b
  %v9 = icmp ule i32 %a, %b
  %r0 = insertelement <10 x i1> poison, i1 %v0, i32 0
  %r1 = insertelement <10 x i1> %r0, i1 %v1, i32 1
  %r2 = insertelement <10 x i1> %r1, i1 %v2, i32 2
  %r3 = insertelement <10 x i1> %r2, i1 %v3, i32 3
  %r4 = insertelement <10 x i1> %r3, i1 %v4, i32 4
  %r5 = insertelement <10 x i1> %r4, i1 %v5, i32 5
  %r6 = insertelement <10 x i1> %r5, i1 %v6, i32 6
  %r7 = insertelement <10 x i1> %r6, i1 %v7, i32 7
  %r8 = insertelement <10 x i1> %r7, i1 %v8, i32 8
  %r9 = insertelement <10 x i1> %r8, i1 %v9, i32 9
  %r = sext <10 x i1> %r9 to <10 x i32>
  store <10 x i32> %r, ptr addrspace(1) %out
  ret void
}
define amdgpu_kernel void @float_tests(ptr addrspace(1) %out, float %a, float %b, float %c) {
  %v0 = fcmp oeq float %a, %b
  %v1 = fcmp une float %a, %b
  %v2 = fcmp ogt float %a, %b
  %v3 = fcmp oge float %a, %b
  %v4 = fcmp olt float %a, %b
  %v5 = fcmp ole float %a, %b
  %v6 = fcmp uno float %a, %b
  %v7 = fcmp ord float %a, %b
  %r0 = insertelement <8 x i1> poison, i1 %v0, i32 0
  %r1 = insertelement <8 x i1> %r0, i1 %v1, i32 1
  %r2 = insertelement <8 x i1> %r1, i1 %v2, i32 2
  %r3 = insertelement <8 x i1> %r2, i1 %v3, i32 3
  %r4 = insertelement <8 x i1> %r3, i1 %v4, i32 4
  %r5 = insertelement <8 x i1> %r4, i1 %v5, i32 5
  %r6 = insertelement <8 x i1> %r5, i1 %v6, i32 6
  %r7 = insertelement <8 x i1> %r6, i1 %v7, i32 7
  %r = sext <8 x i1> %r7 to <8 x i32>
  store <8 x i32> %r, ptr addrspace(1) %out
  ret void
}
define amdgpu_kernel void @logic(ptr addrspace(1) %out, i1 %p, i1 %q, i32 %a, i32 %b) {
  %v0 = and i1 %p, %q
  %v1 = or i1 %p, %q
  %v2 = xor i1 %p, %q
  %v3 = xor i1 %p, true
  %v4 = select i1 %p, i1 %q, i1 true
  %r0 = insertelement <5 x i1> poison, i1 %v0, i32 0
  %r1 = insertelement <5 x i1> %r0, i1 %v1, i32 1
  %r2 = insertelement <5 x i1> %r1, i1 %v2, i32 2
  %r3 = insertelement <5 x i1> %r2, i1 %v3, i32 3
  %r4 = insertelement <5 x i1> %r3, i1 %v4, i32 4
  %r = sext <5 x i1> %r4 to <5 x i32>
  store <5 x i32> %r, ptr addrspace(1) %out
  ret void
}
define amdgpu_kernel void @widened(ptr addrspace(1) %out, i32 %a, i32 %b) {
  %p = icmp eq i32 %a, %b
  %r = zext i1 %p to i32
  store i32 %r, ptr addrspace(1) %out
  ret void
}
define amdgpu_kernel void @choices(ptr addrspace(1) %out, i32 %a, i32 %b, i32 %c) {
  %t0 = icmp eq i32 %c, 0
  %t1 = icmp ne i32 %c, 0
  %t2 = icmp sgt i32 %c, 0
  %t3 = icmp slt i32 %c, 0
  %t4 = icmp ult i32 %c, 9
  %v0 = select i1 %t0, i32 %a, i32 %b
  %v1 = select i1 %t1, i32 %a, i32 %b
  %v2 = select i1 %t2, i32 %a, i32 %b
  %v3 = select i1 %t3, i32 %a, i32 %b
  %v4 = select i1 %t4, i32 %a, i32 %b
  %r0 = insertelement <5 x i32> poison, i32 %v0, i32 0
  %r1 = insertelement <5 x i32> %r0, i32 %v1, i32 1
  %r2 = insertelement <5 x i32> %r1, i32 %v2, i32 2
  %r3 = insertelement <5 x i32> %r2, i32 %v3, i32 3
  %r = insertelement <5 x i32> %r3, i32 %v4, i32 4
  store <5 x i32> %r, ptr addrspace(1) %out
  ret void
}
define amdgpu_kernel void @floats(ptr addrspace(1) %out, float %a, float %b, float %c, i1 %p) {
  %v0 = fadd float %a, %b
  %v1 = fsub float %a, %b
  %v2 = fmul float %a, %b
  %v3 = fneg float %a
  %v4 = select i1 %p, float %a, float %b
  %r0 = insertelement <5 x float> poison, float %v0, i32 0
  %r1 = insertelement <5 x float> %r0, float %v1, i32 1
  %r2 = insertelement <5 x float> %r1, float %v2, i32 2
  %r3 = insertelement <5 x float> %r2, float %v3, i32 3
  %r = insertelement <5 x float> %r3, float %v4, i32 4
  store <5 x float> %r, ptr addrspace(1) %out
  ret void
}
define amdgpu_kernel void @multiply_add(ptr addrspace(1) %out, float %a, float %b, float %c) {
  %m = fmul float %a, %b
  %r = fadd float %m, %c
  store float %r, ptr addrspace(1) %out
  ret void
}
define amdgpu_kernel void @float_extremes(ptr addrspace(1) %out, float %a, float %b, float %c) {
  %v0 = call float @llvm.minnum(float %a, float %b)
  %v1 = call float @llvm.maxnum(float %a, float %b)
  %r0 = insertelement <2 x float> poison, float %v0, i32 0
  %r = insertelement <2 x float> %r0, float %v1, i32 1
  store <2 x float> %r, ptr addrspace(1) %out
  ret void
}
define amdgpu_kernel void @roundings(ptr addrspace(1) %out, float %a, float %b, float %c) {
  %v0 = call float @llvm.fabs(float %a)
  %v1 = call float @llvm.floor(float %a)
  %v2 = call float @llvm.ceil(float %a)
  %v3 = call float @llvm.trunc(float %a)
  %v4 = call float @llvm.rint(float %a)
  %v5 = call float @llvm.nearbyint(float %a)
  %v6 = call float @llvm.roundeven(float %a)
  %r0 = insertelement <7 x float> poison, float %v0, i32 0
  %r1 = insertelement <7 x float> %r0, float %v1, i32 1
  %r2 = insertelement <7 x float> %r1, float %v2, i32 2
  %r3 = insertelement <7 x float> %r2, float %v3, i32 3
  %r4 = insertelement <7 x float> %r3, float %v4, i32 4
  %r5 = insertelement <7 x float> %r4, float %v5, i32 5
  %r = insertelement <7 x float> %r5, float %v6, i32 6
  store <7 x float> %r, ptr addrspace(1) %out
  ret void
}
define amdgpu_kernel void @to_floats(ptr addrspace(1) %out, i32 %a, i32 %b, i32 %c) {
  %v0 = sitofp i32 %a to float
  %v1 = uitofp i32 %b to float
  %r0 = insertelement <2 x float> poison, float %v0, i32 0
  %r = insertelement <2 x float> %r0, float %v1, i32 1
  store <2 x float> %r, ptr addrspace(1) %out
  ret void
}
define amdgpu_kernel void @from_floats(ptr addrspace(1) %out, float %a, float %b, float %c) {
  %v0 = fptosi float %a to i32
  %v1 = fptoui float %b to i32
  %r0 = insertelement <2 x i32> poison, i32 %v0, i32 0
  %r = insertelement <2 x i32> %r0, i32 %v1, i32 1
  store <2 x i32> %r, ptr addrspace(1) %out
  ret void
}
define amdgpu_kernel void @load_global(ptr addrspace(1) %out, ptr addrspace(1) %p) {
  %q = getelementptr i8, ptr addrspace(1) %p, i32 4
  %i8.0 = load i8, ptr addrspace(1) %p
  %i8.1 = load i8, ptr addrspace(1) %q
  %i8.2 = load i8, ptr addrspace(1) %p
  %i16.0 = load i16, ptr addrspace(1) %p
  %i16.1 = load i16, ptr addrspace(1) %q
  %i16.2 = load i16, ptr addrspace(1) %p
  %v0 = zext i8 %i8.0 to i32
  %v1 = zext i8 %i8.1 to i32
  %v2 = sext i8 %i8.2 to i32
  %v3 = zext i16 %i16.0 to i32
  %v4 = zext i16 %i16.1 to i32
  %v5 = sext i16 %i16.2 to i32
  %v6 = load i32, ptr addrspace(1) %q
  %v7 = load i32, ptr addrspace(1) %p
  %r0 = insertelement <8 x i32> poison, i32 %v0, i32 0
  %r1 = insertelement <8 x i32> %r0, i32 %v1, i32 1
  %r2 = insertelement <8 x i32> %r1, i32 %v2, i32 2
  %r3 = insertelement <8 x i32> %r2, i32 %v3, i32 3
  %r4 = insertelement <8 x i32> %r3, i32 %v4, i32 4
  %r5 = insertelement <8 x i32> %r4, i32 %v5, i32 5
  %r6 = insertelement <8 x i32> %r5, i32 %v6, i32 6
  %r = insertelement <8 x i32> %r6, i32 %v7, i32 7
  store <8 x i32> %r, ptr addrspace(1) %out
  ret void
}
define amdgpu_kernel void @load_local(ptr addrspace(1) %out, ptr addrspace(3) %p) {
  %q = getelementptr i8, ptr addrspace(3) %p, i32 4
  %i8.0 = load i8, ptr addrspace(3) %p
  %i8.1 = load i8, ptr addrspace(3) %q
  %i8.2 = load i8, ptr addrspace(3) %p
  %i16.0 = load i16, ptr addrspace(3) %p
  %i16.1 = load i16, ptr addrspace(3) %q
  %i16.2 = load i16, ptr addrspace(3) %p
  %v0 = zext i8 %i8.0 to i32
  %v1 = zext i8 %i8.1 to i32
  %v2 = sext i8 %i8.2 to i32
  %v3 = zext i16 %i16.0 to i32
  %v4 = zext i16 %i16.1 to i32
  %v5 = sext i16 %i16.2 to i32
  %v6 = load i32, ptr addrspace(3) %q
  %v7 = load i32, ptr addrspace(3) %p
  %r0 = insertelement <8 x i32> poison, i32 %v0, i32 0
  %r1 = insertelement <8 x i32> %r0, i32 %v1, i32 1
  %r2 = insertelement <8 x i32> %r1, i32 %v2, i32 2
  %r3 = insertelement <8 x i32> %r2, i32 %v3, i32 3
  %r4 = insertelement <8 x i32> %r3, i32 %v4, i32 4
  %r5 = insertelement <8 x i32> %r4, i32 %v5, i32 5
  %r6 = insertelement <8 x i32> %r5, i32 %v6, i32 6
  %r = insertelement <8 x i32> %r6, i32 %v7, i32 7
  store <8 x i32> %r, ptr addrspace(1) %out
  ret void
}
define amdgpu_kernel void @load_table(ptr addrspace(1) %out, i32 %i) {
  %p = getelementptr inbounds i32, ptr addrspace(4) @table, i32 %i
  %q = getelementptr i8, ptr addrspace(4) %p, i32 4
  %i8.0 = load i8, ptr addrspace(4) %p
  %i8.1 = load i8, ptr addrspace(4) %q
  %i8.2 = load i8, ptr addrspace(4) %p
  %i16.0 = load i16, ptr addrspace(4) %p
  %i16.1 = load i16, ptr addrspace(4) %q
  %i16.2 = load i16, ptr addrspace(4) %p
  %v0 = zext i8 %i8.0 to i32
  %v1 = zext i8 %i8.1 to i32
  %v2 = sext i8 %i8.2 to i32
  %v3 = zext i16 %i16.0 to i32
  %v4 = zext i16 %i16.1 to i32
  %v5 = sext i16 %i16.2 to i32
  %v6 = load i32, ptr addrspace(4) %q
  %v7 = load i32, ptr addrspace(4) %p
  %r0 = insertelement <8 x i32> poison, i32 %v0, i32 0
  %r1 = insertelement <8 x i32> %r0, i32 %v1, i32 1
  %r2 = insertelement <8 x i32> %r1, i32 %v2, i32 2
  %r3 = insertelement <8 x i32> %r2, i32 %v3, i32 3
  %r4 = insertelement <8 x i32> %r3, i32 %v4, i32 4
  %r5 = insertelement <8 x i32> %r4, i32 %v5, i32 5
  %r6 = insertelement <8 x i32> %r5, i32 %v6, i32 6
  %r = insertelement <8 x i32> %r6, i32 %v7, i32 7
  store <8 x i32> %r, ptr addrspace(1) %out
  ret void
}
define amdgpu_kernel void @load_argument(ptr addrspace(1) %out, ptr addrspace(7) %p) {
  %q = getelementptr i8, ptr addrspace(7) %p, i32 4
  %i8.0 = load i8, ptr addrspace(7) %p
  %i8.1 = load i8, ptr addrspace(7) %q
  %i8.2 = load i8, ptr addrspace(7) %p
  %i16.0 = load i16, ptr addrspace(7) %p
  %i16.1 = load i16, ptr addrspace(7) %q
  %i16.2 = load i16, ptr addrspace(7) %p
  %v0 = zext i8 %i8.0 to i32
  %v1 = zext i8 %i8.1 to i32
  %v2 = sext i8 %i8.2 to i32
  %v3 = zext i16 %i16.0 to i32
  %v4 = zext i16 %i16.1 to i32
  %v5 = sext i16 %i16.2 to i32
  %v6 = load i32, ptr addrspace(7) %q
  %v7 = load i32, ptr addrspace(7) %p
  %r0 = insertelement <8 x i32> poison, i32 %v0, i32 0
  %r1 = insertelement <8 x i32> %r0, i32 %v1, i32 1
  %r2 = insertelement <8 x i32> %r1, i32 %v2, i32 2
  %r3 = insertelement <8 x i32> %r2, i32 %v3, i32 3
  %r4 = insertelement <8 x i32> %r3, i32 %v4, i32 4
  %r5 = insertelement <8 x i32> %r4, i32 %v5, i32 5
  %r6 = insertelement <8 x i32> %r5, i32 %v6, i32 6
  %r = insertelement <8 x i32> %r6, i32 %v7, i32 7
  store <8 x i32> %r, ptr addrspace(1) %out
  ret void
}
define amdgpu_kernel void @pooled(ptr addrspace(1) %out, i32 %i) {
  %p = getelementptr inbounds i32, ptr addrspace(4) @pool, i32 %i
  %r = load i32, ptr addrspace(4) %p
  store i32 %r, ptr addrspace(1) %out
  ret void
}
define amdgpu_kernel void @store_global_i8(ptr addrspace(1) %out, ptr addrspace(1) %p, i8 %v) {
  store i8 %v, ptr addrspace(1) %p
  ret void
}
define amdgpu_kernel void @store_global_i16(ptr addrspace(1) %out, ptr addrspace(1) %p, i16 %v) {
  store i16 %v, ptr addrspace(1) %p
  ret void
}
define amdgpu_kernel void @store_global_i32(ptr addrspace(1) %out, ptr addrspace(1) %p, i32 %v) {
  store i32 %v, ptr addrspace(1) %p
  ret void
}
define amdgpu_kernel void @store_local_i8(ptr addrspace(1) %out, ptr addrspace(3) %p, i8 %v) {
  store i8 %v, ptr addrspace(3) %p
  ret void
}
define amdgpu_kernel void @store_local_i16(ptr addrspace(1) %out, ptr addrspace(3) %p, i16 %v) {
  store i16 %v, ptr addrspace(3) %p
  ret void
}
define amdgpu_kernel void @store_local_i32(ptr addrspace(1) %out, ptr addrspace(3) %p, i32 %v) {
  store i32 %v, ptr addrspace(3) %p
  ret void
}

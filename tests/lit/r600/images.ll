; An image's size and format follow it among the arguments, and each kind of resource counts from 0.
; RUN: backstop validate %s -j1 | FileCheck %s
; CHECK: 2 functions: 2 proved
; RUN: backstop compile %s -o %t.o
; RUN: sed 's/size, 1$/size, 2/' %s > %t.ll
; RUN: %exits 1 backstop validate %t.ll --object %t.o --function query | FileCheck %s --check-prefix=WRONG
; WRONG: query: refuted
target triple = "r600--"

define amdgpu_kernel void @unused(ptr addrspace(1) %a, ptr addrspace(1) %b, ptr addrspace(1) %c, i32 %sampler, ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.y()
  %group = call i32 @llvm.amdgcn.workgroup.id.z()
  %r = add i32 %id, %group
  store i32 %r, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @query(ptr addrspace(1) %a, ptr addrspace(1) %b, ptr addrspace(1) %c, i32 %sampler, ptr addrspace(1) %out) {
  %size = call [3 x i32] @llvm.OpenCL.image.get.size.2d(ptr addrspace(1) %b)
  %format = call [2 x i32] @llvm.OpenCL.image.get.format.2d(ptr addrspace(1) %a)
  %height = extractvalue [3 x i32] %size, 1
  %order = extractvalue [2 x i32] %format, 1
  %image = call i32 @llvm.OpenCL.image.get.resource.id.2d(ptr addrspace(1) %c)
  %number = call i32 @llvm.OpenCL.sampler.get.resource.id(i32 %sampler)
  %x = sub i32 %height, %order
  %y = add i32 %x, %image
  %r = xor i32 %y, %number
  store i32 %r, ptr addrspace(1) %out
  ret void
}

declare [3 x i32] @llvm.OpenCL.image.get.size.2d(ptr addrspace(1))
declare [2 x i32] @llvm.OpenCL.image.get.format.2d(ptr addrspace(1))
declare i32 @llvm.OpenCL.image.get.resource.id.2d(ptr addrspace(1))
declare i32 @llvm.OpenCL.sampler.get.resource.id(i32)

!opencl.kernels = !{!0, !1}
!0 = !{ptr @unused, !2, !3, !4, !5, !6}
!1 = !{ptr @query, !2, !3, !4, !5, !6}
!2 = !{!"kernel_arg_addr_space", i32 1, i32 1, i32 1, i32 0, i32 1}
!3 = !{!"kernel_arg_access_qual", !"read_only", !"write_only", !"read_only", !"none", !"none"}
!4 = !{!"kernel_arg_type", !"image2d_t", !"image2d_t", !"image2d_t", !"sampler_t", !"int*"}
!5 = !{!"kernel_arg_base_type", !"image2d_t", !"image2d_t", !"image2d_t", !"sampler_t", !"int*"}
!6 = !{!"kernel_arg_type_qual", !"", !"", !"", !"", !""}

target triple = "r600--"

@table = internal addrspace(4) constant [4 x i32] [i32 11, i32 22, i32 33, i32 44]

define amdgpu_kernel void @looks_up(ptr addrspace(1) %out, i32 %a) {
  %i = and i32 %a, 3
  %p = getelementptr i32, ptr addrspace(4) @table, i32 %i
  %r = load i32, ptr addrspace(4) %p
  store i32 %r, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @shift(ptr addrspace(1) %out, i32 %a) {
  %r = ashr i32 %a, 3
  store i32 %r, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @plain(ptr addrspace(1) %out, i32 %a) {
  store i32 %a, ptr addrspace(1) %out
  ret void
}

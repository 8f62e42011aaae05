; A kernel with a fetch, a branch and a store.
target triple = "r600--"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %n) {
entry:
  %x = load i32, ptr addrspace(1) %in
  %small = icmp ult i32 %x, %n
  br i1 %small, label %write, label %exit
write:
  %y = mul i32 %x, 12345
  store i32 %y, ptr addrspace(1) %out
  br label %exit
exit:
  ret void
}

; backstop-format: 1
; flags: -mtriple=r600-- -mcpu=redwood -O2
; expect: native 0: passes
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; expect: LLVM 22: passes
; RUN: backstop replay %s

; Each program of a module has its own control flow and resources.
define amdgpu_kernel void @plain(ptr addrspace(1) %out, i32 %a) {
  store i32 %a, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @guarded(ptr addrspace(1) %out, i32 %a) {
  %is_small = icmp ult i32 %a, 10
  br i1 %is_small, label %write, label %done
write:
  store i32 %a, ptr addrspace(1) %out
  br label %done
done:
  ret void
}

define amdgpu_vs void @vertex(<4 x float> inreg %first, <4 x float> inreg %position) {
  call void @llvm.r600.store.swizzle(<4 x float> %position, i32 60, i32 1)
  ret void
}

define amdgpu_hs void @hull(<4 x float> inreg %a) {
  call void @llvm.r600.store.stream.output(<4 x float> %a, i32 0, i32 1, i32 15)
  ret void
}

declare void @llvm.r600.store.swizzle(<4 x float>, i32, i32)
declare void @llvm.r600.store.stream.output(<4 x float>, i32, i32, i32)

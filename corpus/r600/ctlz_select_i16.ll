; backstop-format: 1
; flags: -mtriple=r600-- -mcpu=redwood -O2
; expect: LLVM 16: refuted: wrong code in the lowering of select on r600: ffbh
; expect: LLVM 19: refuted: wrong code in the lowering of select on r600: ffbh
; expect: LLVM 22: refuted: wrong code in the lowering of select on r600: ffbh
; expect: native 0: passes
; RUN: backstop replay %s
; counterexample: {"arguments": {"out": "0x200bf000", "in": "0x200b9000"}, "memory": [{"address": "0x200b9000", "bytes": "00 d0", "after_calls": 0}], "address": "0x200bf000", "expected": "0x0000", "actual": "0x0010"}

; FFBH_UINT counts from bit 31 (Mesa, r600_shader.c), and nothing takes off the 16 extra zeros.
define amdgpu_kernel void @f(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %a = load i16, ptr addrspace(1) %in
  %is_zero = icmp eq i16 %a, 0
  %zeros = call i16 @llvm.ctlz.i16(i16 %a, i1 false)
  %r = select i1 %is_zero, i16 -1, i16 %zeros
  store i16 %r, ptr addrspace(1) %out
  ret void
}

declare i16 @llvm.ctlz.i16(i16, i1)

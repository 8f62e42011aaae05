; The old value of a global atomic comes back through the return buffer.
; RUN: backstop validate %s --backend native --jobs 1 --timeout 60 | FileCheck %s --check-prefix=ALL
; RUN: backstop validate %s --backend native --jobs 1 --timeout 60 --mcpu cayman | FileCheck %s --check-prefix=ALL
; RUN: backstop compile %s --backend native -S -o - | FileCheck %s
; RUN: backstop run %s --backend native --function twice -- 0x1000 0x2000 5 | FileCheck %s --check-prefix=TWICE
; ALL: 6 functions: 6 proved
target triple = "r600--"

; CHECK-LABEL: add:
; CHECK: ATOMIC_ADD_RTN {{.*}} ACK
; CHECK-NEXT: WAIT_ACK
; CHECK-NEXT: TEX
; CHECK-DAG: x: MBCNT_32LO_ACCUM_PREV_INT T{{[0-9]+}}.X, -1
; CHECK-DAG: y: MBCNT_32HI_INT _, -1
; CHECK-DAG: MULADD_UINT24 {{.*}}, SE_ID, 0x100, HW_WAVE_ID
; CHECK: VTX_READ_32 {{.*}}, 0, #160
define amdgpu_kernel void @add(ptr addrspace(1) %out, ptr addrspace(1) %p, i32 %a) {
  %r = atomicrmw add ptr addrspace(1) %p, i32 %a monotonic
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; TWICE: global[0x1000] = 0x00000005
; TWICE: global[0x2000] = 0x00000009
define amdgpu_kernel void @twice(ptr addrspace(1) %out, ptr addrspace(1) %p, i32 %a) {
  %first = atomicrmw or ptr addrspace(1) %p, i32 %a monotonic
  %second = atomicrmw xchg ptr addrspace(1) %p, i32 9 monotonic
  %r = sub i32 %second, %first
  store i32 %r, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @after_unused(ptr addrspace(1) %out, ptr addrspace(1) %p, i32 %a) {
  %unused = atomicrmw or ptr addrspace(1) %p, i32 %a monotonic
  %r = atomicrmw add ptr addrspace(1) %p, i32 1 monotonic
  store i32 %r, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @compare(ptr addrspace(1) %out, ptr addrspace(1) %p, i32 %a, i32 %b) {
  %pair = cmpxchg ptr addrspace(1) %p, i32 %a, i32 %b monotonic monotonic
  %is_equal = extractvalue { i32, i1 } %pair, 1
  %r = zext i1 %is_equal to i32
  store i32 %r, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @guarded(ptr addrspace(1) %out, ptr addrspace(1) %p, i32 %a) {
entry:
  %is_small = icmp ult i32 %a, 9
  br i1 %is_small, label %update, label %done
update:
  %old = atomicrmw umax ptr addrspace(1) %p, i32 %a monotonic
  br label %done
done:
  %r = phi i32 [ %old, %update ], [ 3, %entry ]
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: nand:
; CHECK: LOOP_START
; CHECK: ATOMIC_CMPXCHG_INT_RTN
define amdgpu_kernel void @nand(ptr addrspace(1) %out, ptr addrspace(1) %p, i32 %a) {
  %r = atomicrmw nand ptr addrspace(1) %p, i32 %a monotonic
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; Branches and loops, of any reducible shape.
; RUN: backstop validate %s --backend native --jobs 1 | FileCheck %s --check-prefix=VERDICTS
; RUN: backstop compile %s --backend native -S | FileCheck %s
; VERDICTS: 5 functions: 5 proved

target triple = "r600--"

; CHECK-LABEL: diamond:
; CHECK: ALU_PUSH_BEFORE
; CHECK-NEXT: JUMP
; CHECK: ELSE {{.*}} POP:1
; CHECK: POP
; CHECK: PRED_SETGT_INT _, KC0[2].W, KC0[2].Z UPDATE_MASK
; CHECK-NOT: PRED_SETE_INT
define amdgpu_kernel void @diamond(ptr addrspace(1) %out, i32 %a, i32 %b) {
  %c = icmp slt i32 %a, %b
  br i1 %c, label %yes, label %no
yes:
  store i32 %a, ptr addrspace(1) %out
  br label %end
no:
  store i32 %b, ptr addrspace(1) %out
  br label %end
end:
  ret void
}

; Two branches share a block, so it is behind a test of where each work-item is going.
; CHECK-LABEL: short_circuit:
; CHECK: PRED_SETGE _, KC0[2].Z, 1.0 UPDATE_MASK
; CHECK: PRED_SETE_INT _, T2.X
define amdgpu_kernel void @short_circuit(ptr addrspace(1) %out, float %a, i32 %b) {
  %c = fcmp ult float %a, 1.0
  br i1 %c, label %second, label %no
second:
  %d = icmp ugt i32 %b, 7
  br i1 %d, label %yes, label %no
yes:
  store i32 %b, ptr addrspace(1) %out
  ret void
no:
  store float %a, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: cases:
define amdgpu_kernel void @cases(ptr addrspace(1) %out, i32 %a) {
  switch i32 %a, label %end [ i32 0, label %zero  i32 1, label %one  i32 2, label %zero
                              i32 3, label %three  i32 4, label %one  i32 5, label %never ]
zero:
  br label %one
one:
  %x = phi i32 [ 10, %0 ], [ 10, %0 ], [ 20, %zero ]
  br label %end
three:
  ret void
never:
  unreachable
end:
  %r = phi i32 [ 30, %0 ], [ %x, %one ]
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: counted:
; CHECK: LOOP_START_DX10
; CHECK: LOOP_BREAK
; CHECK: LOOP_END
define amdgpu_kernel void @counted(ptr addrspace(1) %out, i32 %n, i32 %a, i32 %b) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %x = phi i32 [ %a, %entry ], [ %y, %loop ]
  %y = phi i32 [ %b, %entry ], [ %x, %loop ]
  %next = add i32 %i, 1
  %c = icmp ult i32 %next, %n
  br i1 %c, label %loop, label %end
end:
  store i32 %x, ptr addrspace(1) %out
  ret void
}

; The inner loop can go on, continue the outer one, or leave both.
; CHECK-LABEL: nested: ; redwood, {{[0-9]}} registers, 4 stack entries
define amdgpu_kernel void @nested(ptr addrspace(1) %out, i2 %n, i2 %m, i2 %stop) {
entry:
  br label %outer
outer:
  %i = phi i2 [ 0, %entry ], [ %i.next, %inner.tail ]
  %i.next = add i2 %i, 1
  %done = icmp eq i2 %i, %n
  br i1 %done, label %end, label %inner
inner:
  %j = phi i2 [ 0, %outer ], [ %j.next, %inner.tail ]
  %both = and i2 %i, %j
  %leaves = icmp ugt i2 %both, %stop
  br i1 %leaves, label %found, label %inner.tail
inner.tail:
  %j.next = add i2 %j, 1
  %again = icmp ne i2 %j, %m
  br i1 %again, label %inner, label %outer
found:
  %r = zext i2 %j to i32
  store i32 %r, ptr addrspace(1) %out
  br label %end
end:
  ret void
}

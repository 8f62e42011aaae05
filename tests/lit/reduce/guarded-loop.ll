; The fault is in blocks that branch to themselves. It needs the loop, and not the branch that guards it.
; RUN: export FAULT_IR='/^(\w+): .*%%\1\b/,/ br /s/= ashr /= lshr /'
; RUN: backstop reduce %s --backend faulty-llc -j1 --timeout 60 -o %t.ll
; RUN: FileCheck %s < %t.ll
; RUN: %exits 1 backstop validate %t.ll --backend faulty-llc
; CHECK:      define
; CHECK-NOT:  br i1
; CHECK:      br label %[[LOOP:[a-z0-9]+]]
; CHECK:      ashr i32
; CHECK:      br {{.*}}%[[LOOP]]

define i32 @f(i32 %n, i32 %a) {
entry:
  %any = icmp sgt i32 %n, 0
  br i1 %any, label %loop, label %exit
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %x = ashr i32 %a, %i
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  %r = phi i32 [ 0, %entry ], [ %x, %loop ]
  ret i32 %r
}

; Code that validation cannot tell from worse code, or that it has no model for.
; RUN: backstop compile %s --backend native -S -o - | FileCheck %s
; RUN: backstop compile %s --backend native -o %t.o

; CHECK-LABEL: "sum":
; CHECK: = memw(r{{[0-9]+}}++#4)
; CHECK: if (!p{{[0-3]}}.new) jump:t
define i32 @sum(ptr %start, ptr %end) {
entry:
  br label %loop
loop:
  %p = phi ptr [ %start, %entry ], [ %next, %loop ]
  %total = phi i32 [ 0, %entry ], [ %more, %loop ]
  %x = load i32, ptr %p
  %more = add i32 %total, %x
  %next = getelementptr i32, ptr %p, i32 1
  %done = icmp eq ptr %end, %next
  %again = xor i1 %done, true
  br i1 %again, label %loop, label %exit
exit:
  ret i32 %more
}

; CHECK-LABEL: "one_packet":
; CHECK-NEXT: { [[SUM:r[0-9]+]] = add(r1,##100000) // add_imm
; CHECK-NEXT: memw(r0+#0) = [[SUM]].new
; CHECK-NEXT: jumpr r31 }
define void @one_packet(ptr %p, i32 %x) {
  %y = add i32 %x, 100000
  store i32 %y, ptr %p
  ret void
}

; CHECK-LABEL: "machine":
; CHECK: = c15:14
; CHECK: = c31:30
; CHECK: dcfetch(
; CHECK: m0 = r
; CHECK: ++m0:brev)
; CHECK: barrier
; CHECK: memd(##1)
define i32 @machine(ptr %p, i32 %step) {
  %cycles = call i64 @llvm.readcyclecounter()
  %time = call i64 @llvm.readsteadycounter()
  call void @llvm.prefetch.p0(ptr %p, i32 0, i32 3, i32 1)
  %pair = call { i32, ptr } @llvm.hexagon.L2.loadri.pbr(ptr %p, i32 %step)
  fence seq_cst
  %misaligned = load i32, ptr inttoptr (i32 4097 to ptr), align 4
  ret i32 %misaligned
}

; CHECK-LABEL: "copies":
; CHECK-NOT: call
; CHECK: memd(r{{[0-9]+}}+#24) =
; CHECK: call memcpy
define void @copies(ptr %to, ptr %from) {
  call void @llvm.memmove.p0.p0.i32(ptr align 8 %to, ptr align 8 %from, i32 32, i1 false)
  call void @llvm.memcpy.p0.p0.i32(ptr align 8 %to, ptr align 8 %from, i32 320, i1 false)
  ret void
}

; A user's test decides, for any target, and no undefined behaviour comes in to satisfy it.
; RUN: backstop reduce %s --test %S/Inputs/interesting.sh --test-arg udiv -o %t.ll --jobs 1
; RUN: FileCheck %s --implicit-check-not=poison --implicit-check-not=undef < %t.ll
; CHECK:      target triple = "x86_64
; CHECK:      define
; CHECK-NEXT:   udiv i32 {{.*}}, {{%[a-z]|1$}}
; CHECK-NEXT:   ret

; RUN: backstop reduce %s --test "%S/Inputs/interesting.sh 'load '" -o - --jobs 1 | FileCheck %s --check-prefix=LOAD
; LOAD: load i32, ptr %a

; An interrupted reduction keeps its best result.
; RUN: rm -f %t.part.ll
; RUN: %exits 143 %S/Inputs/interrupt.sh %s %t.part.ll 2>&1 | FileCheck %s --check-prefix=STOPPED
; RUN: grep udiv %t.part.ll && opt -passes=verify -disable-output %t.part.ll
; STOPPED: interrupted; so far reduced from 15 to

target triple = "x86_64-unknown-linux-gnu"

; As releases before 22 write them.
declare void @llvm.lifetime.start.p0(i64, ptr)

define i32 @average(ptr %values, i32 %count) {
entry:
  %spare = alloca i32
  call void @llvm.lifetime.start.p0(i64 4, ptr %spare)
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %more, %loop ]
  %at = getelementptr i32, ptr %values, i32 %i
  %value = load i32, ptr %at
  %more = add nsw i32 %sum, %value
  %next = add i32 %i, 1
  %last = icmp eq i32 %next, %count
  br i1 %last, label %done, label %loop
done:
  store i32 %more, ptr %spare
  %mean = udiv i32 %more, %next
  %rounded = or i32 %mean, 1
  ret i32 %rounded
}

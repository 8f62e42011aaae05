; What is not proved says so, and says why.
; RUN: %exits 3 backstop validate %s --unroll 4 | FileCheck %s
; RUN: backstop validate %s --unroll 4 -O0 --function three_rounds

; CHECK: three_rounds: proved
define i32 @three_rounds(i32 %a) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %x = phi i32 [ %a, %entry ], [ %y, %loop ]
  %y = xor i32 %x, %i
  %next = add i32 %i, 1
  %done = icmp eq i32 %next, 3
  br i1 %done, label %exit, label %loop
exit:
  ret i32 %y
}

; CHECK: any_rounds: bounded: holds while no loop repeats more than 4 times; induction does not cover atomic
define i32 @any_rounds(i32 %n) {
entry:
  fence seq_cst
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %x = phi i32 [ 1, %entry ], [ %y, %loop ]
  %y = xor i32 %x, %i
  %next = add i32 %i, 1
  %done = icmp eq i32 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret i32 %y
}

; CHECK: never_defined: vacuous: the IR has undefined behaviour on every input
define i32 @never_defined(i32 %a) {
  %zero = and i32 %a, 0
  %r = udiv i32 1, %zero
  ret i32 %r
}

; CHECK: assembly: unsupported: no model for {{.*}}inline assembly
define i32 @assembly(i32 %a) {
  %r = call i32 asm "$0 = add($1,#1)", "=r,rn"(i32 %a)
  ret i32 %r
}

declare void @fill(ptr)

; CHECK: protected: proved
define i8 @protected() sspreq {
  %buffer = alloca [16 x i8]
  call void @fill(ptr %buffer)
  %r = load i8, ptr %buffer
  ret i8 %r
}

; CHECK: odd_lanes: unsupported: no model for the calling convention for <2 x i4>
define <2 x i32> @odd_lanes(<2 x i4> %c) {
  %r = sext <2 x i4> %c to <2 x i32>
  ret <2 x i32> %r
}

; CHECK: 6 functions: 2 proved, 1 bounded, 1 vacuous, 2 unsupported

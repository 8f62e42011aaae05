; A verdict says what it leaves out, and how far it holds.
; RUN: %exits 3 backstop validate %s --timeout 60 --unroll 16 | FileCheck %s
; RUN: backstop validate %s --function guarded --json | jq -e '.assumptions == [.reason]'
; RUN: %exits 3 backstop validate %s --function halved --backend llc-19 | FileCheck %s --check-prefix=OLD

declare void @fill(ptr)
declare i32 @personality(...)

; CHECK: guarded: proved: not checked: what happens when a callee unwinds
define i32 @guarded(ptr %p) personality ptr @personality {
  invoke void @fill(ptr %p) to label %done unwind label %pad
pad:
  %caught = landingpad { ptr, i32 } catch ptr null
  ret i32 1
done:
  ret i32 0
}

; The bound is as far as the alloca can be followed, whatever was asked for.
; CHECK: arrays: bounded: holds while no loop repeats more than 8 times
define void @arrays(i32 %rounds) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %slot = alloca i64, align 8
  call void @fill(ptr %slot)
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %rounds
  br i1 %again, label %loop, label %done
done:
  ret void
}

; CHECK: scratch: proved: not checked: a write to a named register that the compiler may use
define void @scratch(i32 %x) {
  call void @llvm.write_register.i32(metadata !0, i32 %x)
  ret void
}

; CHECK: halved: proved
; OLD: halved: unsupported: no model for the calling convention for half
define half @halved(half %x) {
  %r = fmul half %x, 0.5
  ret half %r
}

!0 = !{!"r7"}

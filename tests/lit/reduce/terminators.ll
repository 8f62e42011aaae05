; What is wanted lies behind an invoke, at the last destination of an indirectbr.
; RUN: backstop reduce %s --test 'grep -q ^..call.*@wanted' -o %t.ll --jobs 1
; RUN: FileCheck %s --implicit-check-not=invoke --implicit-check-not=indirectbr --implicit-check-not=personality < %t.ll
; CHECK: call {{.*}}@wanted

declare i32 @other(i32)
declare void @wanted()
declare i32 @personality(...)

define i32 @f(i32 %x, ptr %target) personality ptr @personality {
entry:
  %y = invoke i32 @other(i32 %x) to label %jump unwind label %pad
pad:
  %caught = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %caught
jump:
  indirectbr ptr %target, [label %first, label %second, label %third]
first:
  ret i32 1
second:
  ret i32 2
third:
  call void @wanted()
  ret i32 %y
}

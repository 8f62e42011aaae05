; The room for a result in memory has the alignment of its type, which may exceed the stack's.
; RUN: backstop validate --backend native --jobs 1 --timeout 60 %s | FileCheck %s
; CHECK: 1 proved

declare <4 x i32> @callee()

define i32 @f() {
  %v = call <4 x i32> @callee()
  %lane = extractelement <4 x i32> %v, i32 3
  ret i32 %lane
}

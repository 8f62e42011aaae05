; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; expect: LLVM 22: passes
; expect: native 0: passes
; RUN: backstop replay %s

; The loop stores the pointer that it steps, and not through it. That is no post-increment.
define void @f(ptr %first, ptr %out, i1 %again) {
entry:
  br label %loop
loop:
  %p = phi ptr [ %first, %entry ], [ %next, %loop ]
  %repeats = phi i1 [ %again, %entry ], [ false, %loop ]
  store ptr %p, ptr %out
  %next = getelementptr i8, ptr %p, i32 4
  br i1 %repeats, label %loop, label %end
end:
  ret void
}

; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; expect: LLVM 22: passes
; expect: native 0: passes
; RUN: backstop replay %s

; Three loops, one inside another. The innermost can leave two of them.
define void @f(ptr %out, i1 %again, i1 %more, i32 %stop) {
entry:
  br label %outer
outer:
  %i = phi i1 [ %again, %entry ], [ false, %outer.tail ]
  %a = phi i32 [ 0, %entry ], [ %total, %outer.tail ]
  br label %middle
middle:
  %j = phi i1 [ %more, %outer ], [ false, %middle.tail ]
  %b = phi i32 [ %a, %outer ], [ %sum, %middle.tail ]
  br label %inner
inner:
  %k = phi i1 [ true, %middle ], [ false, %inner.tail ]
  %c = phi i32 [ %b, %middle ], [ %sum, %inner.tail ]
  %sum = add i32 %c, 1
  %leaves = icmp eq i32 %sum, %stop
  br i1 %leaves, label %outer.tail, label %inner.tail
inner.tail:
  br i1 %k, label %inner, label %middle.tail
middle.tail:
  br i1 %j, label %middle, label %outer.tail
outer.tail:
  %total = phi i32 [ 100, %inner ], [ %sum, %middle.tail ]
  br i1 %i, label %outer, label %end
end:
  store i32 %total, ptr %out
  ret void
}

; VERDICT: proved
; Each round has a slot of its own.
target triple = "hexagon-unknown-linux-musl"
declare void @g(ptr)
define void @f() {
entry:
  br label %loop
loop:
  %first = phi i1 [ true, %entry ], [ false, %loop ]
  %slot = alloca i64, align 8
  call void @g(ptr %slot)
  br i1 %first, label %loop, label %done
done:
  ret void
}

; VERDICT: refuted
; `or` for `add`, on a rare path.
target triple = "hexagon-unknown-linux-musl"
@t = external global [8 x i32], align 4
define i32 @f(i32 %x) {
  %c = icmp eq i32 %x, 987654
  br i1 %c, label %y, label %n
y:
  %v = load i32, ptr getelementptr (i8, ptr @t, i32 4)
  ret i32 %v
n:
  ret i32 0
}

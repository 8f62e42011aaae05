; VERDICT: refuted
; It is the other element.
target triple = "hexagon-unknown-linux-musl"
@g = available_externally constant [2 x i32] [i32 4, i32 5]
define i32 @f() {
  %v = load i32, ptr getelementptr (i8, ptr @g, i32 4)
  ret i32 %v
}

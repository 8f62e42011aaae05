; VERDICT: refuted
; Another object may make a common symbol larger.
target triple = "hexagon-unknown-linux-musl"
@g = common global [1 x i8] zeroinitializer
define i8 @f(i32 %i) {
  %p = getelementptr i8, ptr @g, i32 %i
  %v = load i8, ptr %p
  ret i8 %v
}

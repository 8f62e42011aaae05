; VERDICT: refuted
target triple = "hexagon-unknown-linux-musl"
@lock = external global i32
@g = external global i32
define i32 @f() {
  %b = load i32, ptr @g
  store atomic i32 0, ptr @lock release, align 4
  ret i32 %b
}
